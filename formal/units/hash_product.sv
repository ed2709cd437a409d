// GHASH's multiplication. The unit also takes values that follow from h. Its own proof gives it the
// right ones, so a core's proof must show that the core does.
package hash_terms;
  // Terms 121 to 254 of bsv/stream/HashProduct.bsv.
  function automatic logic [133:0] late(logic [127:0] h);
    logic [254:0] wide = 255'(h);
    return 134'((wide ^ wide << 121 ^ wide << 126 ^ wide << 127 ^ wide << 128 ^ wide << 242 ^ wide << 252 ^ wide << 254) >> 121);
  endfunction
endpackage

module hash_product (
  input  logic [127:0] x, h,
  input  logic [133:0] late,
  output logic [127:0] y
);
`ifdef ABSTRACT
  free #(128) choice (y);
  claim terms_are_the_subkeys (late == hash_terms::late(h));
`else
  assign y = sp800_38d::product(x, h);
`endif
endmodule
