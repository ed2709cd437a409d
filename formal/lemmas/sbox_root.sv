// The S-box maps 0x52 to zero.
module sbox_root (input facts::sub_fact [0:15] calls);
  relied_on #(facts::sub_fact, 16) given (calls);
  for (genvar i = 0; i < 16; i++) begin : each_byte
    lemma ok (calls[i].made && !calls[i].inverse && calls[i].x == 8'h52 -> calls[i].y == 0);
  end
endmodule

module sbox_root_proof;
  logic [127:0] x, y;
  free #(128) argument (x);
  sub_call call (1'b0, x, y);
  sbox_root root (call.fact);
endmodule
