// Ties an AXI peripheral to its checker. CAPACITY is the mode unit's.
module modes_axi_glue #(int CAPACITY = 1, int LATENCY = 1, int PATIENCE = 0);
  import beats::*;
  localparam logic [1:0] NOBODY = 0, WRITER = 1, READER = 2;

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

  wire [1:0] turn = dut.lite_turn;
  claim turn_has_request (turn == WRITER ? pins.lite.aw.stalled && pins.lite.w.stalled && !pins.lite.write_owed
                        : turn == READER ? pins.lite.ar.stalled && !pins.lite.read_owed : turn == NOBODY);
  claim passed_comes_next ((pins.lite.write_passed -> turn != READER && pins.lite.aw.stalled && pins.lite.w.stalled && !pins.lite.write_owed)
                           && (pins.lite.read_passed -> (turn == READER || turn == NOBODY && pins.lite.write_owed)
                                                        && pins.lite.ar.stalled && !pins.lite.read_owed));
  claim waits_for_the_key (turn == NOBODY ? pins.lite.waited == 0 : dut.loader_keyWaiting -> pins.lite.waited <= refusals + 1);

  // What is still on offer is cleared as it is taken: see quiet_output.
  claim zeroize_clears_spare (ties.was_wiped -> spare == 0);
endmodule
