// Which key is in force in an engine with a key channel. ../engine.sv says what each output means.
module engine_key_tracker #(int KEY_BITS, int BLOCK_BITS, bit LOADED, int KEY_WIDTH) (
  input  logic [KEY_BITS-1:0] key,
  input  logic clk, clear, key_valid, key_taken, in_slot,
  input  logic [KEY_WIDTH-1:0] key_value,
  input  logic [1:0] key_len, block_len,
  output logic [2:0] key_beat,
  output logic [1:0] key_size, block_size,
  output logic has_key, key_match
);
  localparam bit IN_BEATS = LOADED && KEY_WIDTH == 32;

  logic last, beat_matches;
  wire sizes_valid = key_len != 3 && block_len != 3;
  wire sizes_match = key_len == KEY_BITS / 64 - 2 && block_len == BLOCK_BITS / 64 - 2;
  if (IN_BEATS) begin : in_beats
    wire [0:7][31:0] words = 256'(key) << (256 - KEY_BITS);
    assign last = !sizes_valid || key_beat == 3 + 2 * key_len;
    assign beat_matches = key_value == words[key_beat];
    always_comb if (top.live && key_valid && key_beat != 0) assume (key_len == key_size);
  end else begin : whole
    assign last = 1;
    assign beat_matches = LOADED && key_value >> (KEY_WIDTH - KEY_BITS) == key;
  end

  always_ff @(posedge clk)
    if (clear) {key_beat, has_key, key_match} <= '0;
    else if (key_taken) begin
      key_beat <= last ? 0 : key_beat + 1;
      {key_size, block_size} <= {key_len, block_len};
      if (in_slot) has_key <= last && sizes_valid;
      if (in_slot) key_match <= (key_beat == 0 || key_match) && sizes_match && beat_matches;
    end

  // Invariants of these registers, for the induction.
  claim key_is_sized ((!IN_BEATS -> key_beat == 0)
                      && (has_key || key_beat != 0 -> key_size != 3 && block_size != 3
                          && key_beat <= 3 + 2 * key_size && !(has_key && key_beat != 0 && in_slot)));
  claim match_is_sized (key_match -> (has_key || key_beat != 0 && in_slot)
                        && key_size == KEY_BITS / 64 - 2 && block_size == BLOCK_BITS / 64 - 2);
endmodule
