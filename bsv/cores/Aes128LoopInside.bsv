// aes128_loop_inside. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128LoopInside;

import Engine :: *;
import Loop :: *;
import Pins :: *;

export mkAes128LoopInsideEngine, mkAes128LoopInside;

Module#(KeyedEngine) mkAes128LoopInsideEngine = mkLoop(Loop {
   round: RoundConfig { sbox: tagged Balanced 1, shiftStage: False, addition: OneLevel },
   feedbackStage: False, ends: Inside, backpressure: True });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128LoopInside(KeyedPins#(HasOutReady));
   (* hide *) let _engine <- mkAes128LoopInsideEngine;
   let pins <- mkKeyedPins(_engine);
   return pins;
endmodule

endpackage
