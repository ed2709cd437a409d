// Ties a cell engine to the trace and the port checker.
module cell_glue #(
  int KEY_BITS = 128, int BLOCK_BITS = 128, bit DECRYPT = 0,
  int SBOXES = 4, int STORES = 1, bit WIDE = 0
);
  wire slot;
  if (STORES > 2) begin : slots
    assign slot = check.slots.followed;
    claim slot_is_kept (engine.beats != 0 -> engine.probe.current == check.slots.begun);
  end else begin : one_slot
    assign slot = 0;
  end

  wire [7:0] remaining;
  cell_sequence #(KEY_BITS, DECRYPT, SBOXES, STORES, WIDE) engine (
    .key_beat(check.key_beat), .key_size(check.key_size), .has_key(check.has_key), .key_match(check.key_match),
    .in_beat(check.in_beat), .out_beat(check.out_beat), .direction(check.direction), .in_match(check.in_match),
    .in_flight(check.in_flight[0]), .tracked(check.tracked), .slot, .remaining
  );

  claim one_block_at_a_time (check.in_flight <= 1);
  claim block_is_on_time (check.tracked -> 9'(check.age) + (engine.running ? remaining : 0) == check.LATENCY);
  claim next_block_follows (check.timed -> engine.in_slot && engine.facing == DECRYPT && (engine.running
    ? 9'(check.elapsed) + remaining == check.LATENCY
    : engine.ready && check.elapsed == check.LATENCY + engine.beats && engine.columns_out == 4 - engine.beats));
  claim wait_is_a_turn (remaining != 0 -> 9'(check.waited) + remaining <= engine.whole_turn);
endmodule
