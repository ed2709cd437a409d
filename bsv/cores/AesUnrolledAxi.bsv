// aes_unrolled_axi. `make rtl` writes this file from the core's entry in catalogue/.
package AesUnrolledAxi;

import AesUnrolled :: *;
import AxiPeripheral :: *;

export mkAesUnrolledAxi;

(* synthesize, default_clock_osc = "aclk", default_reset = "aresetn" *)
module [Module] mkAesUnrolledAxi(AxiPeripheralPins);
   let engine <- mkAesUnrolled;
   (* hide *) let _pins <- mkAxiPeripheral(Capacity#(15)'(Blocks), engine);
   return _pins;
endmodule

endpackage
