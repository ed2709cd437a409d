// The situation that a property speaks of, named as the property is. A run must reach it.
module witness (input logic reached);
  always_comb if (top.live) witnessed: cover (reached);
endmodule
