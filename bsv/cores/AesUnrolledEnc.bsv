// aes_unrolled_enc. `make rtl` writes this file from the core's entry in catalogue/.
package AesUnrolledEnc;

import Engine :: *;
import Pins :: *;
import Unrolled :: *;

export mkAesUnrolledEncEngine, mkAesUnrolledEnc;

Module#(LoadedEngine#(256, 128)) mkAesUnrolledEncEngine = mkSteppedUnrolled(TwoCycles, Unrolled {
   round: RoundConfig { sbox: tagged Balanced 1, shiftStage: False, addition: OneLevel },
   directions: EncryptOnly, keySizes: AllSizes, keying: Loaded, backpressure: True });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAesUnrolledEnc(LoadedPins#(KeyWidth#(256), DataWidth#(128), HasKeyLen, NoBlockLen, NoDecrypt, HasOutReady));
   (* hide *) let _engine <- mkAesUnrolledEncEngine;
   let pins <- mkLoadedPins(_engine);
   return pins;
endmodule

endpackage
