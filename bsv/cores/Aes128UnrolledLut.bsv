// aes128_unrolled_lut. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128UnrolledLut;

import Engine :: *;
import Pins :: *;
import Unrolled :: *;

export mkAes128UnrolledLutEngine, mkAes128UnrolledLut;

Module#(KeyedEngine) mkAes128UnrolledLutEngine = mkKeyedUnrolled(Unrolled {
   round: RoundConfig { sbox: Multiplexer, shiftStage: False, addition: TwoLevels },
   directions: EncryptOnly, keySizes: Only128, keying: PerBlock, backpressure: False });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128UnrolledLut(KeyedPins#(NoOutReady));
   (* hide *) let _engine <- mkAes128UnrolledLutEngine;
   let pins <- mkKeyedPins(_engine);
   return pins;
endmodule

endpackage
