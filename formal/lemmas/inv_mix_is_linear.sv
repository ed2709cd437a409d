// InvMixColumns of a sum is the sum of the InvMixColumns. The Equivalent Inverse Cipher rests on it.
module inv_mix_is_linear #(int COLUMNS = 4) (input facts::mix_fact [0:COLUMNS-1] a, b, sum);
  relied_on #(facts::mix_fact, COLUMNS) first (a), second (b), third (sum);
  for (genvar i = 0; i < COLUMNS; i++) begin : column
    wire inverse = a[i].inverse && b[i].inverse && sum[i].inverse;
    wire made = a[i].made && b[i].made && sum[i].made;
    lemma linear (made && inverse && sum[i].x == (a[i].x ^ b[i].x) -> sum[i].y == (a[i].y ^ b[i].y));
  end
endmodule

module inv_mix_is_linear_proof;
  wire [31:0] a, b;
  bit_walk #(64) walk ({a, b});
  mix_call #(1) of_a (1'b1, a, ), of_b (1'b1, b, ), of_sum (1'b1, a ^ b, );
  inv_mix_is_linear #(1) holds (of_a.fact, of_b.fact, of_sum.fact);
endmodule
