// One run of GHASH's multiplication. A core's proof knows only that a zero digit adds nothing;
// checkers/product.sv puts eight runs together.
module digit_product (
  input  logic [15:0] digit,
  input  logic [127:0] v,
  output logic [127:0] y
);
`ifdef ABSTRACT
  logic [127:0] anything;
  free #(128) choice (anything);
  assign y = digit == 0 ? '0 : anything;
`else
  assign y = sp800_38d::partial(digit, v);
`endif
endmodule
