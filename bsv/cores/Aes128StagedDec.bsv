// aes128_staged_dec. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128StagedDec;

import Engine :: *;
import Pins :: *;
import Unrolled :: *;

export mkAes128StagedDecEngine, mkAes128StagedDec;

Module#(LoadedEngine#(128, 128)) mkAes128StagedDecEngine = mkLoadedUnrolled(Unrolled {
   round: RoundConfig { sbox: BlockRam, shiftStage: True, addition: OneLevel },
   directions: DecryptOnly, keySizes: Only128, keying: Loaded, backpressure: False });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128StagedDec(LoadedPins#(KeyWidth#(128), DataWidth#(128), NoKeyLen, NoBlockLen, NoDecrypt, NoOutReady));
   (* hide *) let _engine <- mkAes128StagedDecEngine;
   let pins <- mkLoadedPins(_engine);
   return pins;
endmodule

endpackage
