// Two calls of one function with one argument have one result. True of any two facts, so which
// calls a glue file pairs decides only whether the proof closes.
module same_sub #(int BYTES = 16) (input facts::sub_fact [0:BYTES-1] a, b);
  relied_on #(facts::sub_fact, BYTES) first (a), second (b);
  for (genvar i = 0; i < BYTES; i++)
    always_comb
      if (a[i].made && b[i].made && a[i].inverse == b[i].inverse && a[i].x == b[i].x) assume (a[i].y == b[i].y);
endmodule

module same_mix #(int COLUMNS = 4) (input facts::mix_fact [0:COLUMNS-1] a, b);
  relied_on #(facts::mix_fact, COLUMNS) first (a), second (b);
  for (genvar i = 0; i < COLUMNS; i++)
    always_comb
      if (a[i].made && b[i].made && a[i].inverse == b[i].inverse && a[i].x == b[i].x) assume (a[i].y == b[i].y);
endmodule
