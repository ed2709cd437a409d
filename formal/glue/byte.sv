// Ties a byte-wide engine to the trace and the port checker: its sequence here, and its bytes in
// byte_state.sv and byte_keys.sv.
module byte_glue #(int KEY_BITS = 128, int BLOCK_BITS = 128, bit DECRYPT = 0, bit TWO_WAY = 0);
  // The result starts to leave at this place of the last round.
  localparam int DELAY = TWO_WAY ? 4 : 8;

  wire decrypting, returning;
  if (TWO_WAY) begin : both_ways
    assign {decrypting, returning} = {dut.direction, dut.returning};
  end else begin : one_way
    assign {decrypting, returning} = 0;
  end

  // Passes count from 0, which loads. The one after the last round drains.
  wire [4:0] pass = returning ? 5'd21 - dut.round : dut.round, last = decrypting ? 20 : 10;
  wire [3:0] place = dut.place;
  wire loading = pass == 0, draining = pass == last + 5'd1, stepping = dut.stepping;
  // The places that the rings have turned since the bytes last advanced, and the bytes of the result
  // that have been taken from beyond their ring's head.
  wire [1:0] turned = dut.ticks - place[1:0], beyond = dut.tap + turned;
  wire [5:0] beat = {draining, place} - 6'(DELAY) + beyond;

  claim pass_is_legal (dut.round <= (decrypting ? 10 : 11) && (returning -> decrypting));
  claim step_begins_a_round (stepping -> place == 0 && !loading && !draining);
  claim only_the_ports_wait (turned != 0 -> loading || stepping || check.out_valid);
  claim one_block_at_a_time (check.in_flight == 8'(!loading) && check.in_beat == (loading ? place : 0));
  claim tap_follows_the_beat (check.out_valid ? beat == check.out_beat && (turned == 0 || beyond < turned)
                                              : dut.tap == 0 && check.out_beat == 0);
  claim direction_is_kept ((check.in_beat != 0 -> decrypting == check.direction)
                           && (check.in_match || check.tracked -> decrypting == DECRYPT));

  // Cycles since the block's last beat came, if nothing has waited.
  wire [8:0] by_pass[32];
  for (genvar p = 0; p < 32; p++) assign by_pass[p] = 9'(20 * p - 19);
  wire [8:0] since = by_pass[pass] + (stepping ? turned : draining ? place : 9'd4 + place);
  claim block_is_on_time (check.tracked -> check.age == (check.out_valid ? check.LATENCY : since));
  claim next_block_follows (check.timed -> dut.tap == 0 && (stepping || turned == 0) && (loading
    ? check.elapsed == check.CYCLES - 15 + place : check.tracked && check.elapsed == since));
  claim wait_is_a_turn (check.waited <= 2'(turned - 1));

  wire followed = check.tracked || check.in_match;
  byte_state #(DECRYPT, TWO_WAY) state (.*);
  byte_keys #(DECRYPT, TWO_WAY) keys (.*);
endmodule
