// Where the bytes of the followed block are in the cell array: on the way in, in each phase of each
// round, and on the way out.
module cell_state #(int KEY_BITS = 128, bit DECRYPT = 0, int SBOXES = 4) (
  input logic in_match, tracked, running,
  input logic [3:0] round,
  input logic [2:0] phase, columns_out,
  input logic [1:0] in_beat
);
  localparam int NR = KEY_BITS / 32 + 6, LAST_PHASE = SBOXES == 4 ? 5 : 2;

  wire [0:3][0:3][7:0] columns;
  for (genvar c = 0; c < 4; c++)
    for (genvar r = 0; r < 4; r++) assign columns[c][r] = probe.rows[r][c];

  wire [0:3][31:0] block = spec.block, result = spec.result;
  for (genvar n = 1; n <= 4; n++) begin : shifting
    if (n < 4) claim block_shifts_in (in_match && in_beat == n -> columns[4-n:3] == block[0:n-1]);
    claim result_shifts_out (tracked && columns_out == n -> columns[0:n-1] == result[4-n:3]);
  end

  // This round of the trace, by rows.
  wire [3:0] at = round >= 1 && round <= NR ? round : 1;
  wire [0:15][7:0] shifted_state;
  facts::sub_fact [0:15] all_facts;
  assign all_facts = spec.sub_facts[at];
  facts::sub_fact [0:3] row_facts[4];
  wire [0:3][7:0] given[4], substituted[4], shifted[4];
  for (genvar r = 0; r < 4; r++)
    for (genvar c = 0; c < 4; c++) begin : by_row
      assign row_facts[r][c] = all_facts[4*c+r];
      assign {given[r][c], substituted[r][c]} = {all_facts[4*c+r].x, all_facts[4*c+r].y};
      assign shifted[r][c] = all_facts[fips197::shift_source(DECRYPT, 4, 4*c+r)].y;
      assign shifted_state[4*c+r] = shifted[r][c];
    end

  wire followed = tracked && running;
  for (genvar r = 0; r < 4; r++) claim round_begins (followed && phase == 0 -> probe.rows[r] == given[r]);
  claim round_is_to_mix (followed && phase == LAST_PHASE -> columns == (shifted_state ^ (DECRYPT ? spec.round_key[at] : '0)));
  same_mix_late mix (probe.mix_facts, spec.mix_facts[at]);

  if (SBOXES == 4) begin : rotating
    // The rows and the S-boxes' register form a ring of five, with the gap at row p - 1.
    for (genvar p = 1; p <= 4; p++) begin : in_phase
      wire now = followed && phase == p;
      claim row_is_in_the_sboxes (now -> probe.piped[0] == substituted[4-p]);
      for (genvar r = 0; r < 4; r++) begin : row
        if (r >= p) claim waits (now -> probe.rows[r] == given[r-p]);
        else if (r < p - 1) claim is_back (now -> probe.rows[r] == (r == 0 ? substituted[5-p] : shifted[5-p+r]));
      end
    end
    same_sub_late #(4) sub_row (probe.sub_facts[0], row_facts[2'(3 - phase)]);
  end else begin : at_once
    for (genvar r = 0; r < 4; r++) begin : row
      claim is_in_the_sboxes (followed && phase == 1 -> probe.piped[r] == substituted[r]);
      same_sub_late #(4) sub_row (probe.sub_facts[r], row_facts[r]);
    end
  end
endmodule
