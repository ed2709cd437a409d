// aes128_staged_duplex. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128StagedDuplex;

import Engine :: *;
import Pins :: *;
import Unrolled :: *;

export mkAes128StagedDuplexEngine, mkAes128StagedDuplex;

Module#(LoadedEngine#(128, 128)) mkAes128StagedDuplexEngine = mkLoadedUnrolled(Unrolled {
   round: RoundConfig { sbox: BlockRam, shiftStage: True, addition: OneLevel },
   directions: Duplex, keySizes: Only128, keying: Loaded, backpressure: False });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128StagedDuplex(LoadedPins#(KeyWidth#(128), DataWidth#(128), NoKeyLen, NoBlockLen, HasDecrypt, NoOutReady));
   (* hide *) let _engine <- mkAes128StagedDuplexEngine;
   let pins <- mkLoadedPins(_engine);
   return pins;
endmodule

endpackage
