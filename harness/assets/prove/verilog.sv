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
