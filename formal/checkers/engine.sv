// What every engine promises at its ports: Function, Order, Handshake, Progress and Quiet output.
//
// The checker follows one block at a time, which the solver picks among those whose key, sizes,
// direction and data are the trace's. The trace's key and block are free, and there is a job for
// each size and direction, so every block of every run is the followed one in some proof.
module engine_checker #(
  int KEY_BITS = 128, int BLOCK_BITS = 128, bit DECRYPT = 0,  // of the trace
  bit LOADED = 1,             // a key channel, not a key with each block
  int KEY_WIDTH = 128, int DATA_WIDTH = 128,
  bit ONLY_DIRECTION = 0,     // what a core without in_decrypt does
  int SLOT_WIDTH = 0,         // of the port that chooses among several loaded keys
  int LATENCY = 1,            // for the trace's sizes
  int PATIENCE = 0            // the most cycles that an empty core keeps a beat waiting
) (
  input logic [KEY_BITS-1:0] key,
  input logic [BLOCK_BITS-1:0] block, result,

  input logic clk, rst_n, zeroize = 0,
  input logic key_valid = 0, key_ready = 0,
  input logic [KEY_WIDTH-1:0] key_data = 0,
  input logic [1:0] key_len = 0, block_len = 0,
  input logic [SLOT_WIDTH > 1 ? SLOT_WIDTH - 1 : 0:0] slot = 0,
  input logic in_valid, in_ready, in_decrypt = ONLY_DIRECTION,
  input logic [DATA_WIDTH-1:0] in_data,
  input logic [127:0] in_key = 0,
  input logic out_valid, out_ready = 1,
  input logic [DATA_WIDTH-1:0] out_data
);
  localparam int BEATS = DATA_WIDTH < BLOCK_BITS ? BLOCK_BITS / DATA_WIDTH : 1;
  localparam bit KEY_IN_BEATS = LOADED && KEY_WIDTH == 32;

  wire clear = !rst_n || zeroize;
  wire key_taken = key_valid && key_ready, in_taken = in_valid && in_ready, out_taken = out_valid && out_ready;
  wire stall = out_valid && !out_ready;

  // ---- The key in force
  logic [2:0] key_beat;              // beats taken of an unfinished key
  logic [1:0] key_size, block_size;  // as given with the latest beat
  logic has_key;
  logic key_match;                   // the key in force, or the beats so far, are the trace's
  logic in_slot;                     // this beat is for the slot that those two speak of

  logic key_last, key_beat_matches;
  wire sizes_valid = key_len != 3 && block_len != 3;
  wire sizes_match = key_len == KEY_BITS / 64 - 2 && block_len == BLOCK_BITS / 64 - 2;
  if (KEY_IN_BEATS) begin : key_beats
    wire [0:7][31:0] words = 256'(key) << (256 - KEY_BITS);
    assign key_last = !sizes_valid || key_beat == 3 + 2 * key_len;
    assign key_beat_matches = key_data == words[key_beat];
    always_comb if (top.live && key_valid && key_beat != 0) assume (key_len == key_size);
  end else begin : whole_key
    assign key_last = 1;
    assign key_beat_matches = LOADED && key_data >> (KEY_WIDTH - KEY_BITS) == key;
  end

  always_ff @(posedge clk)
    if (clear) {key_beat, has_key, key_match} <= '0;
    else if (key_taken) begin
      key_beat <= key_last ? 0 : key_beat + 1;
      {key_size, block_size} <= {key_len, block_len};
      if (in_slot) has_key <= key_last && sizes_valid;
      if (in_slot) key_match <= (key_beat == 0 || key_match) && sizes_match && key_beat_matches;
    end

  // ---- Blocks in flight
  logic [1:0] in_beat, out_beat;  // beats moved of an unfinished block
  logic direction;                // as given with the latest beat
  logic in_match;                 // the beats so far are those of a block to follow
  logic [7:0] in_flight;          // blocks wholly taken and not wholly delivered
  logic tracked;                  // the followed block is one of them,
  logic [7:0] ahead;              // behind this many,
  logic [7:0] age;                // for this many cycles (from 1), stalls not counted,
  logic stalled;                  // and there has been a stall since it came

  // The solver picks a slot for the whole run. The port counts with a key's or a block's first beat.
  if (SLOT_WIDTH > 0) begin : slots
    logic [SLOT_WIDTH-1:0] followed, begun;
    free #(SLOT_WIDTH, 1) choice (followed);
    wire [SLOT_WIDTH-1:0] named = key_beat != 0 || in_beat != 0 ? begun : slot;
    always_ff @(posedge clk) begun <= named;
    assign in_slot = named == followed;
  end else begin : one_slot
    assign in_slot = 1;
  end

  logic pick;
  free choice (pick);

  logic in_beat_matches;
  logic [DATA_WIDTH-1:0] expected;
  if (BEATS > 1) begin : block_beats
    wire [0:BEATS-1][DATA_WIDTH-1:0] given = block, wanted = result;
    assign in_beat_matches = in_data == given[in_beat];
    assign expected = wanted[out_beat];
    always_comb if (top.live && in_valid && in_beat != 0) assume (in_decrypt == direction);
  end else begin : whole_block
    assign in_beat_matches = in_data[DATA_WIDTH-1-:BLOCK_BITS] == block;
    assign expected = DATA_WIDTH'(result) << (DATA_WIDTH - BLOCK_BITS);
  end

  wire in_last = BEATS == 1 || in_beat == BEATS - 1, out_last = BEATS == 1 || out_beat == BEATS - 1;
  wire enters = in_taken && in_last, leaves = out_taken && out_last;
  wire matches_so_far = in_beat_matches && (in_beat != 0 ? in_match
                      : pick && in_slot && in_decrypt == DECRYPT && (LOADED ? key_match : in_key == key));
  wire presented = tracked && ahead == 0 && out_valid;
  wire follow = enters && matches_so_far && !tracked;

  always_ff @(posedge clk)
    if (clear) {in_beat, out_beat, in_match, in_flight, tracked} <= '0;
    else begin
      if (in_taken) begin
        in_beat <= in_last ? 0 : in_beat + 1;
        direction <= in_decrypt;
        in_match <= !in_last && matches_so_far;
      end
      if (out_taken) out_beat <= out_last ? 0 : out_beat + 1;
      in_flight <= in_flight + 8'(enters) - 8'(leaves);
      if (follow) {tracked, ahead, age, stalled} <= {1'b1, in_flight - 8'(leaves), 8'd1, 1'b0};
      else begin
        if (presented && leaves) tracked <= 0;
        if (leaves) ahead <= ahead - 1;
        if (stall) stalled <= 1;
        else if (!presented) age <= age + 1;
      end
    end

  // ---- Cycles for which an empty core has refused the same offer, or any key while none is made
  logic [7:0] waited;
  logic [2:0] last_offer;
  wire [2:0] offer = {key_valid, in_valid, in_valid && in_decrypt};
  wire block_offered = in_valid && (has_key && in_slot || !LOADED);
  wire waiting = in_flight == 0 && !key_taken && !in_taken && (block_offered || LOADED && in_beat == 0 && !key_ready);

  logic was_stalled;
  always_ff @(posedge clk) begin
    last_offer <= offer;
    waited <= !clear && waiting && offer == last_offer ? waited + 1 : 0;
    was_stalled <= stall && !clear;
  end

  // ---- The properties
  claim function_is_fips197 (presented -> out_data == expected);
  claim order_invents_nothing (out_valid -> in_flight != 0);
  claim order_counts_blocks (in_flight < 200 && (tracked -> ahead < in_flight));
  // The data of a stalled beat holds because Function fixes it in every cycle.
  claim handshake_holds_output (was_stalled -> out_valid);
  claim handshake_needs_key (LOADED && in_slot && !has_key -> !in_ready);
  claim handshake_never_interleaves (BEATS > 1 -> !(key_taken && in_taken) && (in_beat != 0 -> !key_ready));
  claim progress_block_leaves (tracked -> age < LATENCY || age == LATENCY && ahead == 0 && out_valid);
  claim progress_latency_is_exact (presented && !stalled -> age == LATENCY);
  claim progress_input_is_taken (waited <= PATIENCE);
  claim quiet_output (!out_valid -> out_data == 0);

  // Facts about the checker's own registers, for the induction.
  claim whole_beats ((BEATS == 1 -> in_beat == 0 && out_beat == 0) && (!KEY_IN_BEATS -> key_beat == 0)
                     && (in_match -> in_beat != 0) && (out_beat != 0 -> in_flight != 0));
  claim key_is_sized (has_key || key_beat != 0 -> key_size != 3 && block_size != 3
                      && key_beat <= 3 + 2 * key_size && !(has_key && key_beat != 0 && in_slot));
  claim match_is_sized (key_match -> (has_key || key_beat != 0 && in_slot)
                        && key_size == KEY_BITS / 64 - 2 && block_size == BLOCK_BITS / 64 - 2);
endmodule
