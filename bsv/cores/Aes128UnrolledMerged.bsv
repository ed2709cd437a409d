// aes128_unrolled_merged. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128UnrolledMerged;

import Engine :: *;
import Pins :: *;
import Unrolled :: *;

export mkAes128UnrolledMergedEngine, mkAes128UnrolledMerged;

Module#(KeyedEngine) mkAes128UnrolledMergedEngine = mkKeyedUnrolled(Unrolled {
   round: RoundConfig { sbox: MergedRom, shiftStage: False, addition: Merged },
   directions: EncryptOnly, keySizes: Only128, keying: PerBlock, backpressure: False });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128UnrolledMerged(KeyedPins#(NoOutReady));
   (* hide *) let _engine <- mkAes128UnrolledMergedEngine;
   let pins <- mkKeyedPins(_engine);
   return pins;
endmodule

endpackage
