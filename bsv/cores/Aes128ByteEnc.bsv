// aes128_byte_enc. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128ByteEnc;

import ByteEngine :: *;
import BytePins :: *;
import Pins :: *;

export mkAes128ByteEncEngine, mkAes128ByteEnc;

Module#(ByteEngine) mkAes128ByteEncEngine = mkByteEngine(EncryptOnly);

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128ByteEnc(BytePins#(NoDecrypt));
   (* hide *) let _engine <- mkAes128ByteEncEngine;
   let pins <- mkBytePins(_engine);
   return pins;
endmodule

endpackage
