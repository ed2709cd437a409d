// aes_unrolled_axi: the five modes on AXI4-Lite and AXI4-Stream, around the unrolled engine.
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
