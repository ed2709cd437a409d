// A property, named by its instance. It must hold in every cycle after the first, in which a core
// is reset. `live` belongs to the proof's top module.
module claim (input logic holds);
  always_comb if (top.live) claimed: assert (holds);
endmodule
