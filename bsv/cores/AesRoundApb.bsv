// aes_round_apb. `make rtl` writes this file from the core's entry in catalogue/.
package AesRoundApb;

import AesRound :: *;
import ApbPeripheral :: *;

export mkAesRoundApb;

(* synthesize, default_clock_osc = "pclk", default_reset = "presetn" *)
module [Module] mkAesRoundApb(ApbPeripheralPins);
   let engine <- mkAesRound;
   (* hide *) let _pins <- mkApbPeripheral(engine);
   return _pins;
endmodule

endpackage
