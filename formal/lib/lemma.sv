// A fact about the real S-box or MixColumns. A core's proof assumes it; the lemma's own proof,
// which the runner adds for each file of lemmas/ that a glue file uses, asserts it.
module lemma (input logic holds);
`ifdef ABSTRACT
  always_comb assume (holds);
`else
  claim proved (holds);
`endif
endmodule
