// aes_gcm_stream. `make rtl` writes this file from the core's entry in catalogue/.
package AesGcmStream;

import BuildList :: *;
import AesUnrolledEnc :: *;
import GcmStream :: *;

export mkAesGcmStream;

(* synthesize, default_clock_osc = "aclk", default_reset = "aresetn" *)
module [Module] mkAesGcmStream(GcmStreamPins);
   let engine <- mkAesUnrolledEnc;
   (* hide *) let _pins <- mkGcmStream(engine, lst(21, 25, 29));
   return _pins;
endmodule

endpackage
