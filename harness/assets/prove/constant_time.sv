{% from "verilog.sv" import agrees, declare, differs, empty, go_live, label, two_copies %}
// Two copies get the same control inputs and any keys and blocks. Their units return anything.
module top ({{ declare(dut.ports | selectattr("input") | list) }});
{% if clock != "clk" %}
  wire clk = {{ clock }};
{% endif %}
{{ go_live() }}
  always_comb if (!live) assume (!{{ reset }});

{{ two_copies(dut, secrets, "1'b1") }}
{% for unit in units %}
{% set index = loop.index %}
{% for port in unit.ports if not port.input %}
  free #({{ 2 * port.width }}) unit_{{ index }}_{{ port.name }} ({a{{ unit.path }}.{{ port.name }}, b{{ unit.path }}.{{ port.name }}});
{% endfor %}
{% endfor %}

  // The copies power up alike, which matters for a register without a reset.
{% for register in public %}
  always_comb if (!live) assume ({{ agrees(register) }});
  claim is_public{{ label(register.path) }} ({{ agrees(register) }});
{% endfor %}

{% for port in dut.ports if not port.input and secrets.outputs[port.name] is not true %}
  claim constant_time_{{ port.name }} ({% if port.name in secrets.outputs %}!({{ secrets.outputs[port.name] }}) -> {% endif %}a.{{ port.name }} == b.{{ port.name }});
{% endfor %}
{% if witness %}
{% if registers | length > public | length %}
  witness registers_differ ({{ differs(registers) }});
{% endif %}
{% for port in dut.ports if port.name in secrets.inputs %}
  witness {{ port.name }}_differs (a.{{ port.name }} != b.{{ port.name }});
{% endfor %}
{% endif %}
endmodule
{{ empty(stand_ins) }}
