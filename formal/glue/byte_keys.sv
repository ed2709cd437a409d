// Which bytes of the trace's schedule are in a byte-wide engine's key rings, at each place of each pass.
module byte_keys #(bit DECRYPT = 0, bit TWO_WAY = 0) (
  input logic followed, loading, draining, stepping,
  input logic [4:0] pass,
  input logic [3:0] place,
  input logic [1:0] turned
);
  // The round key that each pass adds or just makes, and the one before it.
  wire [127:0] by_pass[32], earlier[32];
  for (genvar p = 0; p < 32; p++) begin : each_pass
    localparam int K = p <= 10 ? p : DECRYPT && p <= 20 ? 20 - p : 0;
    assign by_pass[p] = {spec.w[4*K], spec.w[4*K+1], spec.w[4*K+2], spec.w[4*K+3]};
    assign earlier[p] = by_pass[p == 0 ? 0 : p - 1];
  end
  wire [0:15][7:0] now = by_pass[pass], old = earlier[pass];
  // Words 1 to 3 are those of the old key until they enter ring 0, unless the last pass ended by undoing them.
  wire undoes = TWO_WAY && pass >= 10, returning = DECRYPT && pass > 10;
  wire [0:15][7:0] waiting = returning ? now : old, undone = now ^ now >> 32;

  wire [0:3][31:0] held = {dut.keys_words_0, dut.keys_words_1, dut.keys_words_2, dut.keys_words_3};
  wire [0:15][7:0] rings;
  for (genvar k = 0; k < 4; k++) assign rings[4*k+:4] = 32'({2{held[k]}} >> 8 * turned);

  for (genvar i = 0; i < 16; i++) begin : position
    // At each place: whether the byte is known, and what it is.
    wire [8:0] by_place[16];
    for (genvar s = 0; s < 16; s++) begin : at
      localparam int J = (s + i) % 16;
      if (s + i >= 16) assign by_place[s] = {!draining, undoes && s >= 12 && J % 4 < s % 4 ? undone[J] : now[J]};
      else if (i >= 4) assign by_place[s] = {!loading && !(TWO_WAY && draining), waiting[J]};
      else assign by_place[s] = {!loading && !draining, stepping && turned <= i ? old[J] : now[J]};
    end
    wire [8:0] wanted = by_place[place];
    claim holds (followed && wanted[8] -> rings[i] == wanted[7:0]);
  end

  facts::sub_fact [0:3] by_round[16], of_word;
  facts::sub_fact rotated[4];
  for (genvar r = 0; r < 16; r++) assign by_round[r] = spec.key_facts[r >= 1 && r <= 10 ? 4 * r : 4];
  assign of_word = by_round[dut.round];
  for (genvar i = 0; i < 4; i++) assign rotated[i] = of_word[(i+1)%4];
  same_sub_late #(1) sub_byte (dut.sbox.model.call.fact, rotated[turned]);
endmodule
