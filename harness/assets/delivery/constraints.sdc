# Timing constraints for {{ top }} as a block by itself, in nanoseconds.
{%- if period_ps %}
# The period is a quarter more than the {{ period_ps }} ps measured on Nangate45 with the least area
# and its default wire-load model. Set it for your own library.
{%- else %}
# No period was measured, because OpenSTA was not installed. Set it for your own library.
{%- endif %}
set_units -time ns
set period {{ period_ns or 10.0 }}

create_clock -name {{ clock }} -period $period [get_ports {{ clock }}]
{% set asynchronous = interface.ports | selectattr("asynchronous") | map(attribute="name") | list %}
# The reset is synchronous, and is timed like any other input. There is no multicycle path.
{%- for inputs, command in [(true, "set_input_delay"), (false, "set_output_delay")] %}
{{ command }} -clock {{ clock }} [expr {0.1 * $period}] [get_ports {
  {%- for port in ports if port.input == inputs and port.name not in asynchronous %}
  {{- " " if not loop.first }}{{ port.name }}{{ "[*]" if port.width > 1 }}
  {%- endfor %}}]
{%- endfor %}
{%- if asynchronous %}

# These come from another clock domain, and each goes into a synchronizer.
set_false_path -from [get_ports {{ "{" ~ asynchronous | join(" ") ~ "}" }}]
{%- endif %}
