// Ties the registers of the bridge from Wishbone to what its checker has seen.
module wishbone_to_apb_glue;
  localparam logic [1:0] IDLE = 0, AWAITED = 1, ABANDONED = 2;

  claim phase_follows_the_buses (dut.phase == (!bench.pins.accessing ? IDLE : bench.pins.sent ? AWAITED : ABANDONED));
  claim sent_is_under_way (bench.pins.sent -> bench.pins.accessing);
  claim spent_follows_the_phase (bench.pins.spent <= (dut.phase == AWAITED ? 2 : dut.phase == IDLE ? 1 : 0));
  claim no_word_is_kept (dut.phase == IDLE -> dut.heldData == 0);
endmodule
