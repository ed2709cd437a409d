// Ties the five-mode APB peripheral to its checker.
module modes_apb_glue #(int LATENCY = 1, int PATIENCE = 0);
  import register_map::DATA_OUT;

  wire readable = dut.path_readable;
  logic [15:0] refusals;
  mode_unit_ties #(1, LATENCY, PATIENCE) ties ({1'b0, readable}, {146'b0, dut.path_result, 16'hffff, 2'b00}, refusals);

  localparam logic [17:0] WHOLE = {16'hffff, 2'b00};
  claim blocks_are_whole ((dut.unit_entered -> dut.unit_entry[17:0] == WHOLE) && (dut.unit_inFlight != 0 -> dut.unit_masks[17:0] == WHOLE));
  claim key_comes_first (dut.loader_keyWaiting -> pins.owed == 0);

  wire [0:3][31:0] result = dut.path_result;
  claim same_place_in_result (dut.path_wordsRead == pins.words_read && (!readable -> pins.words_read == 0));
  for (genvar i = 0; i < 3; i++) claim same_words_read (i < pins.words_read -> pins.earlier[i] == result[i]);

  wire [15:0] waited = pins.apb.waited;
  wire [7:0] address = pins.apb.held_address;
  claim waits_for_the_engine (dut.presetn && waited != 0 && !dut.pready
    -> (!dut.loader_keyWaiting && address == DATA_OUT ? waited <= pins.modes.silence : waited <= refusals));

  claim zeroize_clears_result (ties.was_wiped -> result == 0);
endmodule
