{% from "delivery/ipxact/common.xml" import open -%}
{{ open("busDefinition", "bus", kind, release) }}
  <ipxact:directConnection>true</ipxact:directConnection>
  <ipxact:isAddressable>{{ "true" if bus.addressable else "false" }}</ipxact:isAddressable>
  <ipxact:description>{{ bus.description }}</ipxact:description>
</ipxact:busDefinition>
