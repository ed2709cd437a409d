// Ties an AXI peripheral to its checker. CAPACITY is the mode unit's.
module modes_axi_glue #(int CAPACITY = 1, int LATENCY = 1, int PATIENCE = 0);
  import beats::*;

  wire offering = dut.path_out_offering;
  wire beat offered = dut.path_out_offered;
  logic sparing;
  beat spare;
  if (CAPACITY > 1) assign {sparing, spare} = {dut.path_out_sparing, dut.path_out_spare};
  else assign {sparing, spare} = '0;

  logic [15:0] refusals;
  mode_unit_ties #(CAPACITY, LATENCY, PATIENCE) ties (2'(offering && !pins.outlived) + 2'(sparing), {spare, offered}, refusals);

  claim spare_is_second (sparing -> offering && !pins.outlived && spare.data == kept(spare.keep, spare.data));
  claim outlived_is_alone (pins.outlived -> offering && !pins.regs.key_valid);
  claim same_message (dut.path_inMessage == pins.in_message);

  lite_turn_ties turns ();
  claim waits_for_the_key (turns.turn == turns.NOBODY ? pins.lite.waited == 0 : dut.loader_keyWaiting -> pins.lite.waited <= refusals + 1);

  // What is still on offer is cleared as it is taken: see quiet_output.
  claim zeroize_clears_spare (ties.was_wiped -> spare == 0);
endmodule
