// aes128_loop_lut. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128LoopLut;

import Engine :: *;
import Loop :: *;
import Pins :: *;

export mkAes128LoopLutEngine, mkAes128LoopLut;

Module#(KeyedEngine) mkAes128LoopLutEngine = mkLoop(Loop {
   round: RoundConfig { sbox: Multiplexer, shiftStage: False, addition: TwoLevels },
   feedbackStage: True, ends: Outside, backpressure: True });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128LoopLut(KeyedPins#(HasOutReady));
   (* hide *) let _engine <- mkAes128LoopLutEngine;
   let pins <- mkKeyedPins(_engine);
   return pins;
endmodule

endpackage
