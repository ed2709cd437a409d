// Counts the blocks in an engine, and follows one. ../engine.sv says what each output means.
module engine_block_tracker #(
  int KEY_BITS, int BLOCK_BITS, bit DECRYPT, bit LOADED, int DATA_WIDTH, int BEATS, int BEAT_WIDTH
) (
  input  logic [KEY_BITS-1:0] key,
  input  logic [BLOCK_BITS-1:0] block,
  input  logic clk, clear, in_valid, in_taken, in_decrypt, in_slot, key_match, out_valid, out_taken,
  input  logic [DATA_WIDTH-1:0] in_value,
  input  logic [KEY_BITS/BEATS-1:0] in_key_value,
  output logic [BEAT_WIDTH-1:0] in_beat, out_beat,
  output logic direction, in_match, enters, leaves, follow, tracked, presented,
  output logic [7:0] in_flight, ahead
);
  logic pick;
  free choice (pick);

  logic beat_matches;
  if (BEATS > 1) begin : in_beats
    wire [0:BEATS-1][DATA_WIDTH-1:0] of_block = block;
    wire [0:BEATS-1][KEY_BITS/BEATS-1:0] of_key = key;
    assign beat_matches = in_value == of_block[in_beat] && (LOADED || in_key_value == of_key[in_beat]);
    always_comb if (top.live && in_valid && in_beat != 0) assume (in_decrypt == direction);
  end else begin : whole
    assign beat_matches = in_value[DATA_WIDTH-1-:BLOCK_BITS] == block && (LOADED || in_key_value == key);
  end

  wire in_last = BEATS == 1 || in_beat == BEATS - 1, out_last = BEATS == 1 || out_beat == BEATS - 1;
  wire may_begin = pick && in_slot && in_decrypt == DECRYPT && (LOADED -> key_match);
  wire matches_so_far = beat_matches && (in_beat != 0 ? in_match : may_begin);
  assign enters = in_taken && in_last;
  assign leaves = out_taken && out_last;
  assign follow = enters && matches_so_far && !tracked;
  assign presented = tracked && ahead == 0 && out_valid;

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
      if (follow) {tracked, ahead} <= {1'b1, in_flight - 8'(leaves)};
      else begin
        if (presented && leaves) tracked <= 0;
        if (leaves) ahead <= ahead - 1;
      end
    end

  // An invariant of these registers, for the induction.
  claim whole_beats (in_beat < BEATS && out_beat < BEATS && (in_match -> in_beat != 0) && (out_beat != 0 -> in_flight != 0));
endmodule
