// MixColumns or its inverse on a column, if `wanted`. A one-way unit has no `inverse` port and goes forward.
module optional_mixing (
  input  logic wanted, inverse = 0,
  input  logic [31:0] x,
  output logic [31:0] y
);
  wire [31:0] mixed;
  mix_call #(1) call (inverse, x, mixed);
  assign y = wanted ? mixed : x;
endmodule
