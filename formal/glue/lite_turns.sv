// Ties the AXI4-Lite shell's turn to the requests that `pins.lite` has seen.
module lite_turn_ties;
  localparam logic [1:0] NOBODY = 0, WRITER = 1, READER = 2;

  wire [1:0] turn = dut.lite_turn;
  claim turn_has_request (turn == WRITER ? pins.lite.aw.stalled && pins.lite.w.stalled && !pins.lite.write_owed
                        : turn == READER ? pins.lite.ar.stalled && !pins.lite.read_owed : turn == NOBODY);
  claim passed_comes_next ((pins.lite.write_passed -> turn != READER && pins.lite.aw.stalled && pins.lite.w.stalled && !pins.lite.write_owed)
                           && (pins.lite.read_passed -> (turn == READER || turn == NOBODY && pins.lite.write_owed)
                                                        && pins.lite.ar.stalled && !pins.lite.read_owed));
endmodule
