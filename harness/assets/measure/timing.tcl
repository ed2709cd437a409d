# The longest path of net.v, paths from and to its ports included. A design without a clock port is
# timed from its inputs to its outputs.
{%- for library in libraries %}
read_liberty {{ library }}
{%- endfor %}
read_verilog net.v
link_design {{ top }}
set_cmd_units -time ns
{%- if wire_load %}
set_wire_load_model -name {{ wire_load }}
{%- endif %}
create_clock -name c -period {{ probe_ns }}{% if clock %} [get_ports {{ clock }}]{% endif %}
set_input_delay 0 -clock c [all_inputs]
set_output_delay 0 -clock c [all_outputs]
report_checks -path_delay max -format full -digits 3 -no_line_splits

# The flops that this clock does not reach.
foreach pin [all_registers -clock_pins -clock c] { set timed([get_full_name $pin]) 1 }
foreach pin [all_registers -clock_pins] {
  if {![info exists timed([get_full_name $pin])]} {
    foreach net [get_nets -of_objects $pin] { puts "Untimed clock: [get_full_name $net]" }
  }
}
exit
