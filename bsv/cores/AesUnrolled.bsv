// aes_unrolled. `make rtl` writes this file from the core's entry in catalogue/.
package AesUnrolled;

import Engine :: *;
import Pins :: *;
import Unrolled :: *;

export mkAesUnrolledEngine, mkAesUnrolled;

Module#(LoadedEngine#(256, 128)) mkAesUnrolledEngine = mkLoadedUnrolled(Unrolled {
   round: RoundConfig { sbox: TwoWayTower, shiftStage: False, addition: OneLevel },
   directions: Shared, keySizes: AllSizes, keying: Loaded, backpressure: True });

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAesUnrolled(LoadedPins#(KeyWidth#(256), DataWidth#(128), HasKeyLen, NoBlockLen, HasDecrypt, HasOutReady));
   (* hide *) let _engine <- mkAesUnrolledEngine;
   let pins <- mkLoadedPins(_engine);
   return pins;
endmodule

endpackage
