// Ties Mangard's modules, engine included, to the trace and to the checkers of APB and the registers.
module cell_apb_glue #(bit DECRYPT = 0, int SBOXES = 4, int TURNAROUND = 0);
  import register_map::*;

  wire key_open = !check.idle && check.open == KEY, iv_open = !check.idle && check.open == IV;
  wire block_open = !check.idle && check.open == DATA_IN, owed = check.owed;
  wire [1:0] word = check.word;

  wire [7:0] remaining;
  cell_sequence #(.DECRYPT(DECRYPT), .SBOXES(SBOXES), .IN_MODULE(1)) engine (
    .key_beat(key_open ? 3'(word) : 3'd0), .key_size(2'd0), .has_key(check.has_key), .key_match(check.key_match),
    .in_beat(block_open ? word : 2'd0), .out_beat(owed ? word : 2'd0), .direction(check.decrypt),
    .in_match(block_open && check.block_match), .in_flight(owed), .tracked(owed && check.block_match), .remaining
  );

  claim setting_is_known ({dut.cbc.chosen, dut.cbc.hasIv, dut.cbc.ivWords} == {check.cbc, check.decrypt, check.has_iv, iv_open ? word : 2'd0});
  claim direction_is_known (check.last_direction == (engine.facing ^ (engine.fetching || engine.turning)));
  claim busy_is_known (check.busy == remaining && (owed && !engine.running -> engine.ready));
  claim wait_is_within_busy (remaining != 0 && apb.accessing -> 17'(apb.waited) + remaining < TURNAROUND);
  claim wipe_precedes_any_access (engine.wiping -> !apb.accessing && check.idle && !check.has_iv);

  // Both CBC registers shift towards word 0. Each pair below, read from word n on, is what a
  // register holds after n shifts.
  wire [0:3][31:0] chain = {dut.cbc.chain.word_0_value, dut.cbc.chain.word_1_value, dut.cbc.chain.word_2_value, dut.cbc.chain.word_3_value};
  wire [0:3][31:0] beside = {dut.cbc.previous.word_0_value, dut.cbc.previous.word_1_value, dut.cbc.previous.word_2_value, dut.cbc.previous.word_3_value};
  wire [0:7][31:0] previous_twice = {check.previous, check.previous}, previous_then_written = {check.previous, check.written};
  wire encrypting = check.cbc && !check.decrypt, decrypting = check.cbc && check.decrypt;

  for (genvar n = 0; n < 4; n++)
    for (genvar c = 0; c < 4; c++) begin : after_words
      wire now = word == n, arrived = n + c >= 4;
      claim iv_shifts_in (now && iv_open && arrived -> chain[c] == previous_twice[n+c]);
      claim ciphertext_shifts_out (now && encrypting && owed -> chain[c] == previous_twice[n+c]);
      claim ciphertext_shifts_in (now && decrypting && block_open -> chain[c] == previous_then_written[n+c]
                                  && (arrived -> beside[c] == previous_twice[n+c]));
      claim previous_shifts_out (now && decrypting && owed -> chain[c] == check.written[c]
                                 && (c < n -> check.previous[c] == check.written[c]) && (!arrived -> beside[c] == previous_twice[n+c]));
    end
  claim nothing_else_is_added (!decrypting && (block_open || owed) -> beside == 0);
  claim chain_is_at_rest (check.has_iv && !(check.cbc && owed) && !(decrypting && block_open) -> chain == check.previous);
endmodule
