// MixColumns and AddRoundKey.
module keyed_mixing (
  input  logic [127:0] x, key,
  output logic [127:0] y
);
  wire [127:0] mixed;
  mix_call call (1'b0, x, mixed);
  assign y = mixed ^ key;
endmodule
