{% from "verilog.sv" import connect, declare, differs, go_live, label %}
{% set inputs = dut.ports | selectattr("input") | list %}
// Two copies start in any states and make the same moves. Between moves a unit's registers hold,
// as the proof of its model shows.
module top ({{ declare(inputs | rejectattr("name", "eq", "en") | list) }});
{{ go_live() }}
  wire moved, something_was_there_before;
  wipe_timer #({{ cycles }}) timer ({{ differs(registers) }}, moved, something_was_there_before);

  wire en = 1;
  {{ dut.name }} a ({{ connect(inputs) }}), b ({{ connect(inputs) }});
{% for path in registers %}
  claim forgets{{ label(path) }} (moved -> a{{ path }} == b{{ path }});
{% endfor %}
{% if witness %}
  witness something_was_there (something_was_there_before);
{% endif %}
endmodule
