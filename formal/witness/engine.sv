// A run of an engine from reset, and what each property of checkers/engine.sv speaks of.
//
// It loads the trace's key, and sends the trace's block into the empty engine. From its result on,
// other blocks are mixed in and both sides stall. Near the end comes a zeroize.
module engine_run #(
  int KEY_BITS = 128, int BLOCK_BITS = 128, bit DECRYPT = 0, bit LOADED = 1,
  int KEY_WIDTH = 128, int DATA_WIDTH = 128, bit BACKPRESSURE = 1, int CYCLES = 100
) (
  output logic rst_n, zeroize, key_valid, in_valid, in_decrypt, out_ready,
  output logic [KEY_WIDTH-1:0] key_data,
  output logic [1:0] key_len, block_len, slot,
  output logic [DATA_WIDTH-1:0] in_data,
  output logic [127:0] in_key
);
  localparam bit IN_BEATS = DATA_WIDTH < BLOCK_BITS;

  wire [3:0] luck;
  wire [255:0] other;
  dice #(4, 0, 1) for_timing (luck);
  dice #(256) for_data (other);

  logic [15:0] cycle = 0;
  logic sent = 0, rough = 0, is_other = 0, was_waiting = 0, was_stalled = 0;
  always_ff @(posedge top.clk) begin
    cycle <= cycle + 1;
    was_waiting <= in_valid && !check.in_taken;
    if (top.live) begin
      if (check.enters) {sent, is_other} <= {1'b1, luck[0]};
      if (check.leaves) rough <= 1;
      if (check.stall) was_stalled <= 1;
    end
  end

  assign rst_n = top.live;
  assign zeroize = LOADED && cycle == CYCLES - 4;
  assign {key_len, block_len, slot} = {2'(KEY_BITS / 64 - 2), 2'(BLOCK_BITS / 64 - 2), 2'd0};
  assign key_valid = top.live && LOADED && !check.has_key;
  assign key_data = KEY_WIDTH'({top.key, 256'b0} >> KEY_BITS + 256 - KEY_WIDTH * (check.key_beat + 1));
  assign in_valid = top.live && (!LOADED || check.has_key) && (rough ? was_waiting || luck[2:1] != 0 : !sent);
  assign in_decrypt = DECRYPT;
  assign in_key = 128'(top.key);
  assign in_data = is_other && rough ? DATA_WIDTH'(other)
                 : DATA_WIDTH'({top.block, 256'b0} >> BLOCK_BITS + 256 - DATA_WIDTH * (check.in_beat + 1));
  assign out_ready = !rough || was_stalled && luck[3];

  witness function_is_fips197 (check.presented);
  witness order_invents_nothing (check.out_valid);
  witness order_counts_blocks (check.tracked);
  if (BACKPRESSURE) witness handshake_holds_output (check.was_stalled);
  if (LOADED) witness handshake_needs_key (check.in_slot && !check.has_key);
  if (IN_BEATS) witness handshake_never_interleaves (check.in_beat != 0);
  witness progress_block_leaves (check.tracked && check.age == check.LATENCY);
  witness progress_latency_is_exact (check.presented && !check.stalled);
  witness progress_input_is_taken (check.in_flight == 0 && check.block_offered);
  witness quiet_output (!check.out_valid && check.in_flight != 0 || check.LATENCY == 1);
  if (IN_BEATS) witness whole_beats (check.in_match || check.out_beat != 0);
  if (LOADED) witness key_is_sized (check.has_key);
  if (LOADED) witness match_is_sized (check.key_match);
endmodule
