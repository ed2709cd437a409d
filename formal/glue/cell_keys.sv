// While a cell engine holds the trace's key, its generator and stores hold words of the trace's
// schedule: in a block of the trace's direction, and in a turn either way.
module cell_keys #(int KEY_BITS = 128, bit DECRYPT = 0, int SBOXES = 4, int STORES = 1, bit WIDE = 0) (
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
  wire active = key_match && in_slot, stepping = active && (running && facing == DECRYPT || turning);

  for (genvar n = 1; n < NK; n++) begin : after_beat
    claim key_shifts_in (active && keying && beats == n -> window[NK-n:NK-1] == from[0][0:n-1]);
  end

  if (STORES == 1) begin : one_store
    claim stored_end (key_match && !keying && !storing -> probe.stores[0][0:NK-1] == start);
  end else begin : both_ends
    claim stored_first (key_match && !(in_slot && (keying || storing && !facing)) -> probe.stores[2*slot][0:NK-1] == from[0]);
    claim stored_last (key_match && !(in_slot && (keying || storing || turning)) -> probe.stores[2*slot+1][0:NK-1] == from[4*NR]);
  end

  // Step q lies between round keys q and q + 1. Outside a run, the generator is at the `start`.
  wire [3:0] q = facing ? 4'(NR) - round : round - 4'd1;
  wire in_step = stepping && round != 0;
  wire known = stepping || active && (storing || ready && beats >= 2);

  if (WIDE) begin : sliding
    wire [2:0] slid = facing ? (phase >= 4 ? 0 : 4 - phase) : (phase == 0 ? 0 : phase - 1);
    wire [5:0] first = {q, 2'b0} + slid;
    claim generator_steps (known -> window == from[first]);
  end else begin : rippling
    for (genvar j = 0; j < 4; j++) begin : word
      wire [31:0] by_round[NR+1];
      for (genvar r = 0; r <= NR; r++) assign by_round[r] = spec.w[4*r+j];
      wire later = facing ? phase == 0 : phase > (j == 0 ? 0 : 1 + (j - 1) / PACE);
      claim generator_steps (known -> window[j] == by_round[4'(q+later)]);
    end
  end

  // Of the four words that a step makes going forward, word I needs a SubWord if any does.
  for (genvar s = 0; s < NR; s++) begin : step
    localparam int FIRST = NK + 4 * s, I = (FIRST + 2) % NK == 0 ? FIRST + 2 : FIRST;
    if (I % NK == 0 || NK == 8) begin : substitutes
      wire now = in_step && q == s;
      facts::sub_fact [0:3] fact;
      assign fact = spec.key_facts[I];
      same_sub_late #(4) sub_word (probe.sub_facts[0], fact);
      claim sub_word_arrives (now && phase == 0 -> probe.piped[0] == {fact[0].y, fact[1].y, fact[2].y, fact[3].y});
      if (WIDE) claim sub_word_is_kept (now && phase != 0 -> probe.temp == (I % NK == 0
        ? {fact[1].y ^ fips197::rcon(I / NK), fact[2].y, fact[3].y, fact[0].y} : {fact[0].y, fact[1].y, fact[2].y, fact[3].y}));
    end
  end
endmodule
