// The premise of each lemma, within the lemma's own proof.
module inv_mix_is_linear_witness;
  witness applies (proof.holds.column[0].inverse && proof.a != 0 && proof.b != 0
                   && proof.holds.sum[0].x == (proof.holds.a[0].x ^ proof.holds.b[0].x));
endmodule

module sbox_root_witness;
  witness applies (proof.root.calls[0].made && !proof.root.calls[0].inverse && proof.root.calls[0].x == 8'h52);
endmodule
