// While a cell engine holds the trace's key, its generator and stores hold words of the trace's
// schedule, whichever block is in it and whichever way it runs.
module cell_keys #(int KEY_BITS = 128, int SBOXES = 4, int STORES = 1, bit WIDE = 0) (
  input logic key_match, slot, in_slot, facing,
  input logic ready, keying, running, turning, storing,
  input logic [3:0] round,
  input logic [2:0] phase, beats
);
  localparam int NK = KEY_BITS / 32, NR = NK + 6, PHASES = SBOXES == 4 ? 6 : 3, PACE = SBOXES == 4 ? 1 : 3;

  // The schedule from word i on.
  wire [0:NK-1][31:0] from[4*NR+1];
  for (genvar i = 0; i <= 4 * NR; i++)
    for (genvar j = 0; j < NK; j++) assign from[i][j] = spec.w[i+j];

  wire [0:NK-1][31:0] window = probe.window[0:NK-1];
  wire [0:NK-1][31:0] start = facing ? from[4*NR] : from[0];
  wire active = key_match && in_slot, stepping = active && (running || turning);

  for (genvar n = 1; n < NK; n++) begin : after_beat
    claim key_shifts_in (active && keying && beats == n -> window[NK-n:NK-1] == from[0][0:n-1]);
  end
  claim generator_is_at_an_end (active && (storing || turning && round == 0 || ready && beats >= 2) -> window == start);

  if (STORES == 1) begin : one_store
    claim stored_end (key_match && !keying && !storing -> probe.stores[0][0:NK-1] == start);
  end else begin : both_ends
    claim stored_first (key_match && !(in_slot && (keying || storing && !facing)) -> probe.stores[2*slot][0:NK-1] == from[0]);
    claim stored_last (key_match && !(in_slot && (keying || storing || turning)) -> probe.stores[2*slot+1][0:NK-1] == from[4*NR]);
  end

  // Step q lies between round keys q and q + 1. Of the four words that it makes going forward,
  // word I is the one that needs a SubWord, if any does.
  for (genvar q = 0; q < NR; q++) begin : step
    localparam int FIRST = NK + 4 * q, I = (FIRST + 2) % NK == 0 ? FIRST + 2 : FIRST;
    wire now = stepping && round == (facing ? NR - q : q + 1);

    for (genvar p = 0; p < PHASES; p++) begin : in_phase
      wire [0:NK-1][31:0] forward, backward;
      if (WIDE) begin : sliding
        assign forward = from[4*q+(p == 0 ? 0 : p - 1)];
        assign backward = from[4*q+(p >= 4 ? 0 : 4 - p)];
      end else begin : rippling
        for (genvar j = 0; j < 4; j++) assign forward[j] = p > (j == 0 ? 0 : 1 + (j - 1) / PACE) ? from[4*q+4][j] : from[4*q][j];
        assign backward = p == 0 ? from[4*q+4] : from[4*q];
      end
      claim generator_steps (now && phase == p -> window == (facing ? backward : forward));
    end

    if (I % NK == 0 || NK == 8) begin : substitutes
      facts::sub_fact [0:3] fact;
      assign fact = spec.key_facts[I];
      same_sub #(4) sub_word (probe.sub_facts[0], fact);
      claim sub_word_arrives (now && phase == 0 -> probe.piped[0] == {fact[0].y, fact[1].y, fact[2].y, fact[3].y});
      claim sub_word_is_kept (WIDE && now && phase != 0 -> probe.temp == (spec.w[I] ^ spec.w[I-NK]));
    end
  end
endmodule
