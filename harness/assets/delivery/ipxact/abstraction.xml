{% from "delivery/ipxact/common.xml" import open -%}
{{ open("abstractionDefinition", "bus", kind ~ "_rtl", release) }}
  <ipxact:busType vendor="bluedael" library="bus" name="{{ kind }}" version="{{ release }}"/>
  <ipxact:ports>
{%- for signal in bus.signals %}
    <ipxact:port>
      <ipxact:logicalName>{{ signal.name }}</ipxact:logicalName>
      <ipxact:wire>
  {%- if signal.qualifier %}
        <ipxact:qualifier><ipxact:is{{ signal.qualifier }}>true</ipxact:is{{ signal.qualifier }}></ipxact:qualifier>
  {%- endif %}
  {%- for side, drives in [("Master", not signal.from_slave), ("Slave", signal.from_slave)] %}
        <ipxact:on{{ side }}>
          <ipxact:presence>{{ "optional" if signal.optional else "required" }}</ipxact:presence>
          <ipxact:direction>{{ "out" if drives else "in" }}</ipxact:direction>
        </ipxact:on{{ side }}>
  {%- endfor %}
      </ipxact:wire>
    </ipxact:port>
{%- endfor %}
  </ipxact:ports>
</ipxact:abstractionDefinition>
