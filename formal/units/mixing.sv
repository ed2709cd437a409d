// MixColumns or its inverse on COLUMNS columns. A one-way unit has no `inverse` port and goes the
// way of INVERSE.
module mixing #(int COLUMNS = 4, bit INVERSE = 0) (
  input  logic inverse = INVERSE,
  input  logic [32*COLUMNS-1:0] x,
  output logic [32*COLUMNS-1:0] y
);
  mix_call #(COLUMNS) call (inverse, x, y);
endmodule
