// aes128_unrolled_composite. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128UnrolledComposite;

import Engine :: *;
import Pins :: *;
import Unrolled :: *;

export mkAes128UnrolledCompositeEngine, mkAes128UnrolledComposite;

Module#(KeyedEngine) mkAes128UnrolledCompositeEngine = mkKeyedUnrolled(Unrolled {
   round: RoundConfig { sbox: tagged Composite 5, shiftStage: False, addition: TwoLevels },
   directions: EncryptOnly, keySizes: Only128, keying: PerBlock, backpressure: False });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128UnrolledComposite(KeyedPins#(NoOutReady));
   (* hide *) let _engine <- mkAes128UnrolledCompositeEngine;
   let pins <- mkKeyedPins(_engine);
   return pins;
endmodule

endpackage
