{% macro range(port) %}{% if port.width > 1 %}[{{ port.width - 1 }}:0] {% endif %}{% endmacro %}
{% macro declare(ports) %}{% for port in ports %}{{ "input" if port.input else "output" }} wire {{ range(port) }}{{ port.name }}{{ ", " if not loop.last }}{% endfor %}{% endmacro %}
{% macro connect(ports) %}{% for port in ports %}.{{ port.name }}{{ ", " if not loop.last }}{% endfor %}{% endmacro %}
{% macro replace(stand_ins) %}
{% for inner in stand_ins %}

module {{ inner.name }} ({{ declare(inner.ports) }});
  {{ inner.model }} #({{ inner.parameters }}) model ({{ connect(inner.ports) }});
endmodule
{% endfor %}
{% endmacro %}
{% macro choose_trace(case, key_bits, block_bits) %}
  wire [{{ key_bits - 1 }}:0] key;
  wire [{{ block_bits - 1 }}:0] block, result;
  free #({{ key_bits + block_bits }}, 1) choice ({key, block});
  trace #({{ case }}) spec (.key, .block, .result);
{%- endmacro %}
{% macro check_engine(side) %}
  {{ side.dut.name }} dut ({{ connect(side.dut.ports) }});
  engine_checker #({{ side.checker }})
    check (.key(top.key), .block(top.block), .result(top.result), {{ connect(side.dut.ports) }});
  {{ side.generator }}_glue #({{ side.glue }}) glue ();
{%- endmacro %}
{% macro go_live() %}
  logic live = 0;
  always_ff @(posedge clk) live <= 1;
{%- endmacro %}
{# Copies a and b of an engine, which share every input but the secret ones while `apart`. A unit
   is an empty module, whose outputs the caller drives. #}
{% macro two_copies(dut, apart) %}
{% set secret = ["key_data", "in_data", "in_key"] %}
{% for port in dut.ports if port.name in secret %}
  wire {{ range(port) }}other_{{ port.name }};
  free #({{ port.width }}) {{ port.name }}_choice (other_{{ port.name }});
{% endfor %}
{% set inputs = dut.ports | selectattr("input") | list %}
  {{ dut.name }} a ({{ connect(inputs) }});
  {{ dut.name }} b ({% for port in inputs %}.{{ port.name }}{% if port.name in secret %}({{ apart }} ? other_{{ port.name }} : {{ port.name }}){% endif %}{{ ", " if not loop.last }}{% endfor %});
{% endmacro %}
{% macro empty(stand_ins) %}
{% for inner in stand_ins %}

module {{ inner.name }} ({{ declare(inner.ports) }});
endmodule
{% endfor %}
{% endmacro %}
