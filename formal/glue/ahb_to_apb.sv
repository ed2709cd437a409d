// Ties the registers of the bridge from AHB-Lite to what its checker has seen.
module ahb_to_apb_glue;
  localparam logic [1:0] VACANT = 0, FORWARDING = 1, REFUSING = 2, FAILING = 3;

  claim phase_follows_the_bus (
      dut.phase == (!bench.pins.ours ? VACANT : bench.pins.erring ? FAILING : bench.pins.legal ? FORWARDING : REFUSING));
  claim only_the_setup_phase_is_first (
      dut.phase != VACANT -> bench.pins.first == (dut.phase != FAILING && !bench.pins.accessing));
  claim spent_follows_the_phase (dut.phase != FAILING -> bench.pins.spent == 2'(bench.pins.accessing));
endmodule
