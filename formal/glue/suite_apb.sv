// Ties the APB suite to its checker.
module suite_apb_glue #(int LATENCY = 1, int PATIENCE = 0, int LONGEST = 0) (output suite_hints::hints hint);
  logic [15:0] time_left;
  suite_step_ties #(LATENCY, PATIENCE, LONGEST) ties (dut.front_readable, 1'b0, dut.front_result, hint, time_left);

  wire gathering = pins.core.regs.open == pins.core.regs.BLOCK_WORDS;
  wire [5:0] announced = pins.core.regs.announced;
  wire [0:3][31:0] entry = dut.sequencer_entry, gathered = suite_terms::first_bytes(announced[5:1], {pins.core.regs.words, 32'b0});

  claim same_announcement (dut.front_announced == {announced[5:1], 1'b0, announced[0]});
  claim block_has_room (gathering -> !dut.sequencer_entered);
  for (genvar i = 0; i < 3; i++) claim holds_block_so_far (gathering && i < pins.core.regs.count -> entry[i] == gathered[i]);

  claim same_place_in_result (dut.front_wordsRead == pins.words_read && (!dut.front_readable -> pins.words_read == 0));
  claim reset_ends_transfer (dut.afterReset -> !pins.apb.accessing);
  claim waits_for_the_work (pins.apb.waited + time_left <= LONGEST);
  claim zeroize_clears_result (ties.control.was_wiped -> dut.front_result == 0);
endmodule
