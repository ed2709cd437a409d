{% from "verilog.sv" import connect, declare %}
{% set inputs = dut.ports | selectattr("input") | list %}
{% set given = inputs | rejectattr("name", "in", derived) | list %}
{% set width = affine_bits %}
{% set result = dut.ports | rejectattr("input") | first %}
// The job's script checks, gate by gate, that `difference` is an XOR of bits of {{ affine_in }}, each times
// something that does not depend on them, plus one more such term. So it is zero for every {{ affine_in }} if it
// is for zero and for each single bit.
module top (input wire clk, {{ declare(given) }}, output wire [{{ result.width - 1 }}:0] difference);
  logic live = 0;
  always_ff @(posedge clk) live <= 1;

{% for port in inputs if port.name in derived %}
  wire [{{ port.width - 1 }}:0] {{ port.name }} = {{ derived[port.name] }};
{% endfor %}
  compared any ({{ connect(inputs) }}, .difference);

  // From the first cycle in which claims count, this is each single bit in turn, and then zero.
  logic [{{ width - 1 }}:0] single = 1;
  always_ff @(posedge clk) if (live) single <= single << 1;
  wire [{{ result.width - 1 }}:0] differs;
  compared one ({{ connect(inputs | rejectattr("name", "eq", affine_in) | list) }}, .{{ affine_in }}(single), .difference(differs));
  claim {{ result.name }}_equals_model (differs == 0);
{% if witness %}
  witness is_compared (one.{{ result.name }} != 0);
{% endif %}
endmodule

module compared ({{ declare(inputs) }}, output wire [{{ result.width - 1 }}:0] difference);
  wire [{{ result.width - 1 }}:0] {{ result.name }}, of_model;
  {{ dut.name }} dut ({{ connect(dut.ports) }});
  {{ model }} #({{ parameters }}) model ({{ connect(inputs) }}, .{{ result.name }}(of_model));
  assign difference = {{ result.name }} ^ of_model;
endmodule
