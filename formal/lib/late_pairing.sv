// The pairings of pairing.sv, assumed a cycle late. That is weaker, and enough for a call whose
// result only reaches registers. The last cycle of an induction step then needs none of the logic
// around such calls, which makes the solver's problem much smaller.
module same_sub_late #(int BYTES = 16) (input facts::sub_fact [0:BYTES-1] a, b);
  relied_on #(facts::sub_fact, BYTES) first (a), second (b);
  logic [0:BYTES-1] agreed;
  for (genvar i = 0; i < BYTES; i++)
    always_ff @(posedge top.clk)
      agreed[i] <= (a[i].made && b[i].made && a[i].inverse == b[i].inverse && a[i].x == b[i].x -> a[i].y == b[i].y);
  always_comb assume (&agreed);
endmodule

module same_mix_late #(int COLUMNS = 4) (input facts::mix_fact [0:COLUMNS-1] a, b);
  relied_on #(facts::mix_fact, COLUMNS) first (a), second (b);
  logic [0:COLUMNS-1] agreed;
  for (genvar i = 0; i < COLUMNS; i++)
    always_ff @(posedge top.clk)
      agreed[i] <= (a[i].made && b[i].made && a[i].inverse == b[i].inverse && a[i].x == b[i].x -> a[i].y == b[i].y);
  always_comb assume (&agreed);
endmodule
