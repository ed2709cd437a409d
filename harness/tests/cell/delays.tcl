# The three paths that the cell array balances, in nanoseconds: into the S-boxes' registers, out of
# them, and between any two other registers. Reads a mapped engine, whose top module is $env(TOP).
read_liberty cells.lib
read_verilog net.v
link_design $env(TOP)
set_wire_load_model -name 5K_hvratio_1_1
create_clock -name clock -period 20 [get_ports clk]

set sboxes {}
set others {}
foreach flop [all_registers -cells] {
  set output [get_name [get_nets -of_objects [get_pins [get_full_name $flop]/Q]]]
  lappend [expr {[string match *sboxes* $output] ? "sboxes" : "others"}] $flop
}

foreach {from to} [list $others $sboxes $sboxes $others $others $others] {
  puts "delay [expr {20 - [get_property [lindex [find_timing_paths -from $from -to $to] 0] slack]}]"
}
exit
