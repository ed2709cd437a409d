// aes128_byte. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128Byte;

import ByteEngine :: *;
import BytePins :: *;
import Pins :: *;

export mkAes128ByteEngine, mkAes128Byte;

Module#(ByteEngine) mkAes128ByteEngine = mkByteEngine(BothWays);

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128Byte(BytePins#(HasDecrypt));
   (* hide *) let _engine <- mkAes128ByteEngine;
   let pins <- mkBytePins(_engine);
   return pins;
endmodule

endpackage
