// The bit walk, for two XOR networks with one argument. They agree on zero, and flipping any one
// bit of any argument leaves their difference as it was. So they agree on every argument.
//
// Copy i of the two gets `tried[i]`, and returns the XOR of their results as `difference[i]`.
module flips #(int WIDTH = 32, int RESULT_WIDTH = 32) (
  input  logic [WIDTH-1:0] argument,
  output logic [WIDTH-1:0] tried[WIDTH+2],
  input  logic [RESULT_WIDTH-1:0] difference[WIDTH+2]
);
  localparam int AS_IT_IS = WIDTH, ZERO = WIDTH + 1;

  assign tried[AS_IT_IS] = argument;
  assign tried[ZERO] = '0;
  claim equals_model_at_zero (difference[ZERO] == 0);

  for (genvar i = 0; i < WIDTH; i++) begin : flip
    assign tried[i] = argument ^ (WIDTH'(1) << i);
    claim still_equals_model (difference[i] == difference[AS_IT_IS]);
  end
endmodule
