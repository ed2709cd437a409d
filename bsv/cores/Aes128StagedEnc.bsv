// aes128_staged_enc. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128StagedEnc;

import Engine :: *;
import Pins :: *;
import Unrolled :: *;

export mkAes128StagedEncEngine, mkAes128StagedEnc;

Module#(KeyedEngine) mkAes128StagedEncEngine = mkKeyedUnrolled(Unrolled {
   round: RoundConfig { sbox: BlockRam, shiftStage: True, addition: OneLevel },
   directions: EncryptOnly, keySizes: Only128, keying: PerBlock, backpressure: False });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128StagedEnc(KeyedPins#(NoOutReady));
   (* hide *) let _engine <- mkAes128StagedEncEngine;
   let pins <- mkKeyedPins(_engine);
   return pins;
endmodule

endpackage
