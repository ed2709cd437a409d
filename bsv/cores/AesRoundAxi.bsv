// aes_round_axi. `make rtl` writes this file from the core's entry in catalogue/.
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
