// aes128_round_enc. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128RoundEnc;

import Engine :: *;
import Loop :: *;
import Pins :: *;

export mkAes128RoundEncEngine, mkAes128RoundEnc;

Module#(KeyedEngine) mkAes128RoundEncEngine = mkLoop(Loop {
   round: RoundConfig { sbox: tagged Balanced 0, shiftStage: False, addition: OneLevel },
   feedbackStage: False, ends: Outside, backpressure: True });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128RoundEnc(KeyedPins#(HasOutReady));
   (* hide *) let _engine <- mkAes128RoundEncEngine;
   let pins <- mkKeyedPins(_engine);
   return pins;
endmodule

endpackage
