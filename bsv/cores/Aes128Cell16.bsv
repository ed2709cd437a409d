// aes128_cell16. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128Cell16;

import CellEngine :: *;
import Pins :: *;

export mkAes128Cell16Engine, mkAes128Cell16;

// Inlined in Bluesim, where the pins cannot peek at a `get` across a module's boundary.
`ifndef BLUESIM
(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
`endif
module [Module] mkAes128Cell16Engine(CellEngine#(1));
   (* hide *) let _engine <- mkCellEngine(CellConfig { sboxes: SixteenSboxes, keySizes: Only128 });
   return _engine;
endmodule

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128Cell16(LoadedPins#(KeyWidth#(32), DataWidth#(32), NoKeyLen, NoBlockLen, HasDecrypt, HasOutReady));
   let array <- mkAes128Cell16Engine;
   let pins <- mkLoadedPins(array.engine);
   return pins;
endmodule

endpackage
