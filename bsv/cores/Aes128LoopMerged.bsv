// aes128_loop_merged. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128LoopMerged;

import Engine :: *;
import Loop :: *;
import Pins :: *;

export mkAes128LoopMergedEngine, mkAes128LoopMerged;

Module#(KeyedEngine) mkAes128LoopMergedEngine = mkLoop(Loop {
   round: RoundConfig { sbox: MergedRom, shiftStage: False, addition: Merged },
   feedbackStage: False, ends: Outside, backpressure: True });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128LoopMerged(KeyedPins#(HasOutReady));
   (* hide *) let _engine <- mkAes128LoopMergedEngine;
   let pins <- mkKeyedPins(_engine);
   return pins;
endmodule

endpackage
