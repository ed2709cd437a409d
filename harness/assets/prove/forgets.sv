{% from "verilog.sv" import connect, declare, differs, go_live %}
{% set inputs = dut.ports | selectattr("input") | list %}
// Two copies start in any states and make the same moves. Between moves a unit's registers hold,
// as the proof of its model shows.
module top ({{ declare(inputs | rejectattr("name", "eq", "en") | list) }});
{{ go_live() }}
  logic [7:0] cycle = 0;
  always_ff @(posedge clk) cycle <= cycle + 1;

  wire en = 1;
  {{ dut.name }} a ({{ connect(inputs) }}), b ({{ connect(inputs) }});
{% for path in registers %}
  claim forgets{{ path | replace(".", "_") }} (cycle == {{ cycles }} -> a{{ path }} == b{{ path }});
{% endfor %}
{% if witness %}
  logic differed;
  always_ff @(posedge clk) if (!live) differed <= {{ differs(registers) }};
  witness something_was_there (cycle == {{ cycles }} && differed);
{% endif %}
endmodule
