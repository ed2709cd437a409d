{% set inputs = dut.ports | selectattr("input") | list %}
{% set walked = inputs | selectattr("width", "gt", 1) | list %}
{% set switches = inputs | selectattr("width", "eq", 1) | list %}
{% set width = walked | map(attribute="width") | sum %}
// The bit walk. Unit and model agree on zero, and flipping one bit of any argument leaves their
// difference as it was. So they agree on every argument.
module top (input wire clk, input wire [{{ width - 1 }}:0] argument);
  logic live = 0;
  always_ff @(posedge clk) live <= 1;

  // Each setting of the one-bit inputs is walked by itself: with those constant, only XORs are left.
  for (genvar s = 0; s < {{ 2 ** (switches | length) }}; s++) begin : setting
{% for port in switches %}
    wire {{ port.name }} = s[{{ loop.index0 }}];
{% endfor %}

    // Copy i sees the argument with bit i flipped; then one sees it as it is, and one sees zero.
    for (genvar i = 0; i < {{ width + 2 }}; i++) begin : copy
{% for port in dut.ports if port in walked or not port.input %}
      wire [{{ port.width - 1 }}:0] {{ port.name }}{% if not port.input %}, {{ port.name }}_of_model, {{ port.name }}_difference = {{ port.name }} ^ {{ port.name }}_of_model{% endif %};
{% endfor %}
      assign { {{ walked | map(attribute="name") | join(", ") }} } = i > {{ width }} ? '0 : argument ^ ({{ width }}'b1 << i);
      {{ dut.name }} dut (.*);
      {{ model }} #({{ parameters }}) model ({% for port in dut.ports %}.{{ port.name }}{% if not port.input %}({{ port.name }}_of_model){% endif %}{{ ", " if not loop.last }}{% endfor %});
    end

{% for port in dut.ports if not port.input %}
    claim {{ port.name }}_equals_model_at_zero (copy[{{ width + 1 }}].{{ port.name }}_difference == 0);
    for (genvar i = 0; i < {{ width }}; i++) begin : {{ port.name }}_flip
      claim still_equals_model (copy[i].{{ port.name }}_difference == copy[{{ width }}].{{ port.name }}_difference);
    end
{% endfor %}
  end
{% if witness %}
  witness is_compared (argument != 0);
{% endif %}
endmodule
