{#- What every IP-XACT document of a delivery starts with. -#}
{% macro open(element, library, name, version) -%}
<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: Apache-2.0 -->
<ipxact:{{ element }} xmlns:ipxact="http://www.accellera.org/XMLSchema/IPXACT/1685-2014" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.accellera.org/XMLSchema/IPXACT/1685-2014 http://www.accellera.org/XMLSchema/IPXACT/1685-2014/index.xsd">
  <ipxact:vendor>bluedael</ipxact:vendor>
  <ipxact:library>{{ library }}</ipxact:library>
  <ipxact:name>{{ name }}</ipxact:name>
  <ipxact:version>{{ version }}</ipxact:version>
{%- endmacro %}
