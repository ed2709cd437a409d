// aes128_cell4. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128Cell4;

import CellEngine :: *;
import Pins :: *;

export mkAes128Cell4Engine, mkAes128Cell4;

// Inlined in Bluesim, where the pins cannot peek at a `get` across a module's boundary.
`ifndef BLUESIM
(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
`endif
module [Module] mkAes128Cell4Engine(CellEngine#(1));
   (* hide *) let _engine <- mkCellEngine(CellConfig { sboxes: FourSboxes, keySizes: Only128 });
   return _engine;
endmodule

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128Cell4(LoadedPins#(KeyWidth#(32), DataWidth#(32), NoKeyLen, NoBlockLen, HasDecrypt, HasOutReady));
   let array <- mkAes128Cell4Engine;
   let pins <- mkLoadedPins(array.engine);
   return pins;
endmodule

endpackage
