// aes_suite_axi. `make rtl` writes this file from the core's entry in catalogue/.
package AesSuiteAxi;

import AesRound :: *;
import AxiSuite :: *;

export mkAesSuiteAxi;

(* synthesize, default_clock_osc = "aclk", default_reset = "aresetn" *)
module [Module] mkAesSuiteAxi(AxiPeripheralPins);
   let engine <- mkAesRound;
   (* hide *) let _pins <- mkAxiSuite(engine);
   return _pins;
endmodule

endpackage
