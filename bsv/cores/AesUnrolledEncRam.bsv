// aes_unrolled_enc_ram. `make rtl` writes this file from the core's entry in catalogue/.
package AesUnrolledEncRam;

import Engine :: *;
import Pins :: *;
import Unrolled :: *;

export mkAesUnrolledEncRamEngine, mkAesUnrolledEncRam;

Module#(LoadedEngine#(256, 128)) mkAesUnrolledEncRamEngine = mkSteppedUnrolled(TwoCycles, Unrolled {
   round: RoundConfig { sbox: BlockRam, shiftStage: False, addition: OneLevel },
   directions: EncryptOnly, keySizes: AllSizes, keying: Loaded, backpressure: True });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAesUnrolledEncRam(LoadedPins#(KeyWidth#(256), DataWidth#(128), HasKeyLen, NoBlockLen, NoDecrypt, HasOutReady));
   (* hide *) let _engine <- mkAesUnrolledEncRamEngine;
   let pins <- mkLoadedPins(_engine);
   return pins;
endmodule

endpackage
