// Starts at zero and flips at most one bit a cycle, so it reaches every value. Induction over it
// proves two XOR networks equal by small differences, which a solver finds easy.
module bit_walk #(int WIDTH = 32) (output logic [WIDTH-1:0] value = '0);
  logic [$clog2(WIDTH+1)-1:0] place;
  free #($bits(place)) pick (place);
  always_ff @(posedge top.clk) if (top.live) value <= value ^ (WIDTH'(1) << place); else value <= '0;
endmodule
