# The longest path of net.v, paths from and to its ports included. A design without a clock port is
# timed from its inputs to its outputs.
read_liberty cells.lib
read_verilog net.v
link_design {{ top }}
set_cmd_units -time ns
create_clock -name c -period {{ probe_ns }}{% if clock %} [get_ports {{ clock }}]{% endif %}
set_input_delay 0 -clock c [all_inputs]
set_output_delay 0 -clock c [all_outputs]
report_checks -path_delay max -format full -digits 3 -no_line_splits
exit
