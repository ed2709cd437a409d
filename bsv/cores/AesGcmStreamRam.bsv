// aes_gcm_stream_ram. `make rtl` writes this file from the core's entry in catalogue/.
package AesGcmStreamRam;

import BuildList :: *;
import AesUnrolledEncRam :: *;
import GcmStream :: *;

export mkAesGcmStreamRam;

(* synthesize, default_clock_osc = "aclk", default_reset = "aresetn" *)
module [Module] mkAesGcmStreamRam(GcmStreamPins);
   let engine <- mkAesUnrolledEncRam;
   (* hide *) let _pins <- mkGcmStream(engine, lst(21, 25, 29));
   return _pins;
endmodule

endpackage
