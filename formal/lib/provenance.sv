// Marks the two ends of a fact's way through a glue file, so that the runner can check on the
// elaborated job that each fact handed to a pairing or a lemma is a call's own. A job's script writes
// the marks out, and then deletes them.
(* blackbox *) module fact_source #(parameter FACT = 1, WIDTH = 1) (input [WIDTH-1:0] facts); endmodule
(* blackbox *) module fact_sink #(parameter FACT = 1, WIDTH = 1) (input [WIDTH-1:0] facts); endmodule

// The facts that a call makes. Only spec/calls.sv says this.
module made_by_call #(type FACT, int COUNT) (input FACT [0:COUNT-1] facts);
`ifdef ABSTRACT
  fact_source #($bits(FACT), $bits(facts)) mark (facts);
`endif
endmodule

// Facts that an assumption rests on. Each pairing and lemma says this of all its inputs, and assumes
// nothing of a fact whose `made` is low.
module relied_on #(type FACT, int COUNT) (input FACT [0:COUNT-1] facts);
  if (COUNT < 1) $error("a pairing or a lemma needs at least one fact");
`ifdef ABSTRACT
  fact_sink #($bits(FACT), $bits(facts)) mark (facts);
`endif
endmodule
