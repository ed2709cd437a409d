// Ties the round generator, with the AES datapath and key schedule, to the trace.
module round_glue #(int KEY_BITS = 128, int BLOCK_BITS = 128, bit DECRYPT = 0);
  localparam int NK = KEY_BITS / 32, NR = NK + 6;

  wire [255:0] window[0:NR];
  for (genvar r = 0; r <= NR; r++)
    for (genvar j = 0; j < 8; j++) assign window[r][255-32*j-:32] = spec.w[4*r+j];

  wire [3:0] round;
  round_sequence #(KEY_BITS, BLOCK_BITS, DECRYPT, 256, ~256'b0 << (256 - KEY_BITS), 128, 1) sequencing (window, round);

  for (genvar i = NK; i < 4 * NR + NK; i += NK == 6 ? 6 : 4) begin : word
    same_sub #(4) sub_word (dut.subWord.model.call.fact, spec.key_facts[i]);
  end

  // The core shifts rows before it substitutes.
  facts::sub_fact [0:15] unshifted, shifted;
  assign unshifted = spec.sub_facts[round];
  for (genvar i = 0; i < 16; i++) assign shifted[i] = unshifted[fips197::shift_source(DECRYPT, 4, i)];
  same_sub sub_bytes (dut.data_subBytes.model.call.fact, shifted);
  same_mix mix (DECRYPT ? dut.data_invMix.model.call.fact : dut.data_mix.model.call.fact, spec.mix_facts[round]);
endmodule
