{% from "verilog.sv" import declare, empty, go_live, two_copies %}
// Two copies get the same control inputs and any keys and blocks. Their units return anything.
module top ({{ declare(dut.ports | selectattr("input") | list) }});
{{ go_live() }}
  always_comb if (!live) assume (!rst_n);

{{ two_copies(dut, "1") }}
{% for unit in units %}
{% set index = loop.index %}
{% for port in unit.ports if not port.input %}
  free #({{ 2 * port.width }}) unit_{{ index }}_{{ port.name }} ({a{{ unit.path }}.{{ port.name }}, b{{ unit.path }}.{{ port.name }}});
{% endfor %}
{% endfor %}

  // The copies power up alike, which matters for a register without a reset.
{% for path in public %}
  always_comb if (!live) assume (a{{ path }} == b{{ path }});
  claim is_public{{ path | replace(".", "_") }} (a{{ path }} == b{{ path }});
{% endfor %}

{% for port in dut.ports if not port.input and port.name != "out_data" %}
  claim constant_time_{{ port.name }} (a.{{ port.name }} == b.{{ port.name }});
{% endfor %}
endmodule
{{ empty(stand_ins) }}
