// One run of FIPS-197 (Rijndael, for wider blocks) on a constant key and block, with every
// schedule word and round state as a wire.
module trace #(int KEY_BITS = 128, int BLOCK_BITS = 128, bit DECRYPT = 0) (
  input  logic [KEY_BITS-1:0] key,
  input  logic [BLOCK_BITS-1:0] block,
  output logic [BLOCK_BITS-1:0] result
);
  import fips197::*;
  localparam int NK = KEY_BITS / 32, NB = BLOCK_BITS / 32, NR = rounds(KEY_BITS, BLOCK_BITS);

  // Algorithm 2, KeyExpansion. It runs on past the last round key, since a core that makes several
  // words at a time may hold some of those.
  localparam int WORDS = NB * (NR + 1) + 16;
  wire [31:0] w[WORDS];
  wire facts::sub_fact [0:3] key_facts[WORDS];  // SubWord(w[i-1]), before RotWord, where w[i] uses it

  for (genvar i = 0; i < WORDS; i++) begin : word
    if (i < NK) begin : given
      assign w[i] = key[KEY_BITS-1-32*i-:32];
    end else if (i % NK == 0 || (NK > 6 && i % NK == 4)) begin : substituted
      wire [31:0] s;
      sub_call #(4, 1) sub_word (1'b0, w[i-1], s);
      assign key_facts[i] = sub_word.fact;
      assign w[i] = w[i-NK] ^ (i % NK == 0 ? {s[23:0], s[31:24]} ^ {rcon(i / NK), 24'h0} : s);
    end else begin : plain
      assign w[i] = w[i-NK] ^ w[i-1];
    end
    if (i < NK || !(i % NK == 0 || (NK > 6 && i % NK == 4))) assign key_facts[i] = word[NK].substituted.sub_word.fact;
  end

  // Algorithms 1 and 3, Cipher and InvCipher. Index r counts rounds as they are run, so that in
  // decryption round_key[r] is round key NR - r of the schedule.
  wire [0:NB-1][31:0] round_key[0:NR];
  wire [0:4*NB-1][7:0] state[0:NR];        // after round r
  wire [0:4*NB-1][7:0] substituted[1:NR];  // after (Inv)SubBytes in round r
  wire [0:4*NB-1][7:0] shifted[1:NR];      // and after (Inv)ShiftRows, with which it commutes
  wire [0:4*NB-1][7:0] mixed[1:NR];        // what (Inv)MixColumns gives; unused in round NR
  wire facts::sub_fact [0:4*NB-1] sub_facts[1:NR];
  wire facts::mix_fact [0:NB-1] mix_facts[1:NR];

  for (genvar r = 0; r <= NR; r++)
    for (genvar c = 0; c < NB; c++) assign round_key[r][c] = w[NB*(DECRYPT ? NR - r : r)+c];

  assign state[0] = block ^ round_key[0];
  for (genvar r = 1; r <= NR; r++) begin : round
    sub_call #(4 * NB, 1) sub_bytes (DECRYPT, state[r-1], substituted[r]);
    for (genvar i = 0; i < 4 * NB; i++) assign shifted[r][i] = substituted[r][shift_source(DECRYPT, NB, i)];
    mix_call #(NB, 1) mix_columns (DECRYPT, DECRYPT ? shifted[r] ^ round_key[r] : shifted[r], mixed[r]);
    assign state[r] = r == NR ? shifted[r] ^ round_key[r] : DECRYPT ? mixed[r] : mixed[r] ^ round_key[r];
    assign sub_facts[r] = sub_bytes.fact;
    assign mix_facts[r] = mix_columns.fact;
  end
  assign result = state[NR];
endmodule
