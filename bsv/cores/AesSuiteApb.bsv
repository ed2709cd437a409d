// aes_suite_apb. `make rtl` writes this file from the core's entry in catalogue/.
package AesSuiteApb;

import AesRound :: *;
import ApbSuite :: *;

export mkAesSuiteApb;

(* synthesize, default_clock_osc = "pclk", default_reset = "presetn" *)
module [Module] mkAesSuiteApb(ApbSuitePins);
   let engine <- mkAesRound;
   (* hide *) let _pins <- mkApbSuite(engine);
   return _pins;
endmodule

endpackage
