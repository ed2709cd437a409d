// Ties the AXI suite to its checker.
module suite_axi_glue #(int LATENCY = 1, int PATIENCE = 0, int LONGEST = 0) (output suite_hints::hints hint);
  wire offering = dut.front_out_offering;
  suite_step_ties #(LATENCY, PATIENCE, LONGEST) ties (offering, pins.outlived, dut.front_out_offered, hint, );
  lite_turn_ties turns ();

  claim outlived_is_alone (pins.outlived -> offering && !pins.core.regs.slots[0].valid && !pins.core.regs.slots[1].valid);
  claim reset_ends_turn (dut.afterReset -> dut.lite_turn == 0);
  claim waits_for_its_turn (pins.lite.waited <= 16'(dut.lite_turn != 0));
endmodule
