// aes128_unrolled_ram. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128UnrolledRam;

import Engine :: *;
import Pins :: *;
import Unrolled :: *;

export mkAes128UnrolledRamEngine, mkAes128UnrolledRam;

Module#(KeyedEngine) mkAes128UnrolledRamEngine = mkKeyedUnrolled(Unrolled {
   round: RoundConfig { sbox: BlockRam, shiftStage: False, addition: OneLevel },
   directions: EncryptOnly, keySizes: Only128, keying: PerBlock, backpressure: False });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128UnrolledRam(KeyedPins#(NoOutReady));
   (* hide *) let _engine <- mkAes128UnrolledRamEngine;
   let pins <- mkKeyedPins(_engine);
   return pins;
endmodule

endpackage
