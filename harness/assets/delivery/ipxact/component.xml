{% from "delivery/ipxact/common.xml" import open -%}
{% macro reference(bus, suffix="") -%}
{% if bus.amba -%}
vendor="amba.com" library="{{ bus.amba.library }}" name="{{ bus.kind ~ suffix }}" version="{{ bus.amba.version }}"
{%- else -%}
vendor="bluedael" library="bus" name="{{ bus.kind ~ suffix }}" version="{{ release }}"
{%- endif %}
{%- endmacro -%}
{#- A path needs no escaping: the structural job admits only plain names of files. -#}
{% macro file(path, type, included=false) %}
      <ipxact:file>
        <ipxact:name>../{{ path | safe }}</ipxact:name>
        <ipxact:fileType>{{ type }}</ipxact:fileType>
  {%- if included %}
        <ipxact:isIncludeFile>true</ipxact:isIncludeFile>
  {%- endif %}
      </ipxact:file>
{%- endmacro -%}
{{ open("component", "aes", name, release) }}
  <ipxact:busInterfaces>
{%- for bus in interfaces %}
    <ipxact:busInterface>
      <ipxact:name>{{ bus.name }}</ipxact:name>
      <ipxact:busType {{ reference(bus) }}/>
      <ipxact:abstractionTypes>
        <ipxact:abstractionType>
          <ipxact:abstractionRef {{ reference(bus, "_rtl") }}/>
          <ipxact:portMaps>
  {%- for map in bus.maps %}
            <ipxact:portMap>
              <ipxact:logicalPort><ipxact:name>{{ map.logical }}</ipxact:name></ipxact:logicalPort>
              <ipxact:physicalPort><ipxact:name>{{ map.port.name }}</ipxact:name></ipxact:physicalPort>
            </ipxact:portMap>
  {%- endfor %}
          </ipxact:portMaps>
        </ipxact:abstractionType>
      </ipxact:abstractionTypes>
  {%- if not bus.addressable %}
      <ipxact:{{ "master" if bus.master else "slave" }}/>
  {%- elif bus.master %}
      <ipxact:master><ipxact:addressSpaceRef addressSpaceRef="peripheral"/></ipxact:master>
  {%- elif bridge is defined %}
      <ipxact:slave><ipxact:transparentBridge masterRef="apb"/></ipxact:slave>
  {%- else %}
      <ipxact:slave><ipxact:memoryMapRef memoryMapRef="{{ registers }}"/></ipxact:slave>
  {%- endif %}
    </ipxact:busInterface>
{%- endfor %}
  </ipxact:busInterfaces>
{%- if bridge is defined %}
  <ipxact:addressSpaces>
    <ipxact:addressSpace>
      <ipxact:name>peripheral</ipxact:name>
      <ipxact:range>{{ 2 ** (ports | selectattr("name", "eq", "paddr") | first).width }}</ipxact:range>
      <ipxact:width>32</ipxact:width>
    </ipxact:addressSpace>
  </ipxact:addressSpaces>
{%- elif memory_maps %}
  {{ memory_maps | safe }}
{%- endif %}
  <ipxact:model>
    <ipxact:views>
      <ipxact:view>
        <ipxact:name>rtl</ipxact:name>
        <ipxact:envIdentifier>::</ipxact:envIdentifier>
        <ipxact:componentInstantiationRef>verilog</ipxact:componentInstantiationRef>
      </ipxact:view>
    </ipxact:views>
    <ipxact:instantiations>
      <ipxact:componentInstantiation>
        <ipxact:name>verilog</ipxact:name>
        <ipxact:language>verilog</ipxact:language>
        <ipxact:moduleName>{{ top }}</ipxact:moduleName>
        <ipxact:fileSetRef><ipxact:localName>rtl</ipxact:localName></ipxact:fileSetRef>
      </ipxact:componentInstantiation>
    </ipxact:instantiations>
    <ipxact:ports>
{%- for port in ports %}
      <ipxact:port>
        <ipxact:name>{{ port.name }}</ipxact:name>
        <ipxact:description>{{ port.description }}</ipxact:description>
        <ipxact:wire>
          <ipxact:direction>{{ port.way }}</ipxact:direction>
  {%- if port.width > 1 %}
          <ipxact:vectors><ipxact:vector><ipxact:left>{{ port.width - 1 }}</ipxact:left><ipxact:right>0</ipxact:right></ipxact:vector></ipxact:vectors>
  {%- endif %}
        </ipxact:wire>
      </ipxact:port>
{%- endfor %}
    </ipxact:ports>
  </ipxact:model>
  <ipxact:fileSets>
    <ipxact:fileSet>
      <ipxact:name>rtl</ipxact:name>
{%- for path in sources %}{{ file(path, "verilogSource") }}{% endfor %}
    </ipxact:fileSet>
{%- if bridge is undefined %}
    <ipxact:fileSet>
      <ipxact:name>testbench</ipxact:name>
      {{- file(bench, "verilogSource") }}{{ file(vectors, "unknown") }}
    </ipxact:fileSet>
    <ipxact:fileSet>
      <ipxact:name>constraints</ipxact:name>
      {{- file("constraints/" ~ top ~ ".sdc", "SDC") }}
    </ipxact:fileSet>
  {%- if driver %}
    <ipxact:fileSet>
      <ipxact:name>driver</ipxact:name>
    {%- for path in driver if path[-2:] in [".c", ".h"] %}{{ file(path, "cSource", path[-2:] == ".h") }}{% endfor %}
    </ipxact:fileSet>
  {%- endif %}
{%- endif %}
  </ipxact:fileSets>
  <ipxact:description>{{ description }}</ipxact:description>
</ipxact:component>
