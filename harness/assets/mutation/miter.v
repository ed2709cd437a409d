{%- macro range(port) %}[{{ port.width - 1 }}:0]{% endmacro -%}
// The original and a mutant get the same inputs, power up alike, and are reset in the first cycle.
// `step` is the core without its registers and units, whose pins have become its ports.
module miter (
  input clk,
{%- for port in inputs if port.name != reset %}
  input {{ range(port) }} {{ "any_" if engine and port.name == engine ~ "_out_valid" }}{{ port.name }},
{%- if port.apart %} input {{ range(port) }} other_{{ port.name }},{% endif %}
{%- endfor %}
  input not_in_reset,
  output reg [{{ groups | length - 1 }}:0] differed = 0  // a register, because ABC has no verdict on a constant
);
  reg live = 0;
  always @(posedge clk) live <= 1;
  wire {{ reset }} = live && not_in_reset;
{% for port in outputs %}
  wire {{ range(port) }} a_{{ port.name }}, b_{{ port.name }};
{%- endfor %}

{% if engine -%}
  // An inner engine may do anything but invent a result, which its own proof rules out.
  reg [7:0] in_flight;
  wire {{ engine }}_out_valid = any_{{ engine }}_out_valid && in_flight != 0;
  always @(posedge clk)
    in_flight <= !b_{{ engine }}_rst_n || b_{{ engine }}_zeroize ? 8'd0
               : in_flight + (b_{{ engine }}_in_valid && {{ engine }}_in_ready) - ({{ engine }}_out_valid && b_{{ engine }}_out_ready);
{% endif -%}

{% for register in registers %}
{%- if register.flagged %}
  // The same register, with a flag that lets ABC say "it is zero" in one literal.
  reg {{ range(register) }} held_{{ register.name }};
  reg zero_{{ register.name }};
  always @(posedge clk) held_{{ register.name }} <= b_{{ register.name }}_D;
  always @(posedge clk) zero_{{ register.name }} <= b_{{ register.name }}_D == 0;
  wire {{ range(register) }} b_{{ register.name }}_Q = zero_{{ register.name }} ? 0 : held_{{ register.name }};
{%- else %}
  reg {{ range(register) }} b_{{ register.name }}_Q;
  always @(posedge clk) b_{{ register.name }}_Q <= b_{{ register.name }}_D;
{%- endif %}
{%- if register.apart %}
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
    .{{ port.name }}({{ "other_" if port.apart and copy == "b" }}{{ port.name }}),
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
{%- for group in groups %}
  always @(posedge clk) differed[{{ loop.index0 }}] <= 1'b0
{%- for port in group %}
    || {{ "live && " if not port.reset }}{{ "b_" ~ port.offer ~ " && " if port.offer }}a_{{ port.name }} != b_{{ port.name }}
{%- endfor %};
{%- endfor %}
endmodule
