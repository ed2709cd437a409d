{%- macro range(port) %}[{{ port.width - 1 }}:0]{% endmacro -%}
// The original and a mutant get the same inputs, power up alike, and are reset in the first cycle.
// `step` is the core without its registers and units, whose pins have become its ports.
module miter (
  input clk,
{%- for port in inputs if port.name != reset %}
  input {{ range(port) }} {{ port.name }},
{%- if port.unit and apart %} input {{ range(port) }} other_{{ port.name }},{% endif %}
{%- endfor %}
  input not_in_reset,
  output differs
);
  reg live = 0;
  always @(posedge clk) live <= 1;
  wire {{ reset }} = live && not_in_reset;
{% for port in outputs %}
  wire {{ range(port) }} a_{{ port.name }}, b_{{ port.name }};
{%- endfor %}

{% for register in registers %}
  reg {{ range(register) }} b_{{ register.name }}_Q;
  always @(posedge clk) b_{{ register.name }}_Q <= b_{{ register.name }}_D;
{%- if apart %}
  reg {{ range(register) }} later_{{ register.name }} = 0;
  always @(posedge clk) later_{{ register.name }} <= a_{{ register.name }}_D;
  wire {{ range(register) }} a_{{ register.name }}_Q = live ? later_{{ register.name }} : b_{{ register.name }}_Q;
{%- else %}
  wire {{ range(register) }} a_{{ register.name }}_Q = b_{{ register.name }}_Q;
{%- endif %}
{%- endfor %}

{% for copy, index in [("a", 0), ("b", mutant)] %}
  step {{ copy }} (
{%- for port in inputs %}
    .{{ port.name }}({{ "other_" if port.unit and apart and copy == "b" }}{{ port.name }}),
{%- endfor %}
{%- for port in outputs %}
    .{{ port.name }}({{ copy }}_{{ port.name }}),
{%- endfor %}
{%- for register in registers %}
    .{{ register.name }}_Q({{ copy }}_{{ register.name }}_Q),
{%- endfor %}
    .{{ select }}(16'd{{ index }}));
{% endfor %}
  // In the first cycle, only what the reset decides is compared.
  assign differs = 1'b0
{%- for port in compared %}
    || {{ "live && " if not port.reset }}a_{{ port.name }} != b_{{ port.name }}
{%- endfor %};
endmodule
