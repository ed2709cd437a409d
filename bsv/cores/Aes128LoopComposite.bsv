// aes128_loop_composite. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128LoopComposite;

import Engine :: *;
import Loop :: *;
import Pins :: *;

export mkAes128LoopCompositeEngine, mkAes128LoopComposite;

Module#(KeyedEngine) mkAes128LoopCompositeEngine = mkLoop(Loop {
   round: RoundConfig { sbox: tagged Composite 5, shiftStage: False, addition: TwoLevels },
   feedbackStage: True, ends: Outside, backpressure: True });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128LoopComposite(KeyedPins#(HasOutReady));
   (* hide *) let _engine <- mkAes128LoopCompositeEngine;
   let pins <- mkKeyedPins(_engine);
   return pins;
endmodule

endpackage
