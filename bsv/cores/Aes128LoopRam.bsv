// aes128_loop_ram. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128LoopRam;

import Engine :: *;
import Loop :: *;
import Pins :: *;

export mkAes128LoopRamEngine, mkAes128LoopRam;

Module#(KeyedEngine) mkAes128LoopRamEngine = mkLoop(Loop {
   round: RoundConfig { sbox: BlockRam, shiftStage: False, addition: OneLevel },
   feedbackStage: False, ends: Outside, backpressure: True });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128LoopRam(KeyedPins#(HasOutReady));
   (* hide *) let _engine <- mkAes128LoopRamEngine;
   let pins <- mkKeyedPins(_engine);
   return pins;
endmodule

endpackage
