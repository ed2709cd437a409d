// A layer of S-boxes, followed by LEVELS registers that move when `en` is high. A one-way unit
// has no `inverse` port and goes the way of INVERSE.
module substitution #(int BYTES = 16, bit INVERSE = 0, int LEVELS = 0) (
  input  logic clk = 0, en = 1, inverse = INVERSE,
  input  logic [8*BYTES-1:0] x,
  output logic [8*BYTES-1:0] y
);
  // level[0] is the result for this cycle's x; level[k] is the result from k moves ago.
  wire [8*BYTES-1:0] level[0:LEVELS];
  sub_call #(BYTES) call (inverse, x, level[0]);
  for (genvar k = 1; k <= LEVELS; k++) begin : delay
    logic [8*BYTES-1:0] held;
    always_ff @(posedge clk) if (en) held <= level[k-1];
    assign level[k] = held;
  end
  assign y = level[LEVELS];
endmodule
