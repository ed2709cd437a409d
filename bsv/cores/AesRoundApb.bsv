// aes_round_apb: the five modes on APB4, around the round-per-cycle engine.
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
