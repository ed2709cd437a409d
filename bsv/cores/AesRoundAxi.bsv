// aes_round_axi: the five modes on AXI4-Lite and AXI4-Stream, around the round-per-cycle engine.
package AesRoundAxi;

import AesRound :: *;
import AxiPeripheral :: *;

export mkAesRoundAxi;

(* synthesize, default_clock_osc = "aclk", default_reset = "aresetn" *)
module [Module] mkAesRoundAxi(AxiPeripheralPins);
   let engine <- mkAesRound;
   (* hide *) let _pins <- mkAxiPeripheral(Capacity#(1)'(Blocks), engine);
   return _pins;
endmodule

endpackage
