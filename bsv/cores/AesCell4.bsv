// aes_cell4. `make rtl` writes this file from the core's entry in catalogue/.
package AesCell4;

import CellEngine :: *;
import Pins :: *;

export mkAesCell4Engine, mkAesCell4;

// Inlined in Bluesim, where the pins cannot peek at a `get` across a module's boundary.
`ifndef BLUESIM
(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
`endif
module [Module] mkAesCell4Engine(CellEngine#(2));
   (* hide *) let _engine <- mkCellEngine(CellConfig { sboxes: FourSboxes, keySizes: AllSizes });
   return _engine;
endmodule

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAesCell4(LoadedPins#(KeyWidth#(32), DataWidth#(32), HasKeyLen, NoBlockLen, HasDecrypt, HasOutReady));
   let array <- mkAesCell4Engine;
   let pins <- mkLoadedPins(array.engine);
   return pins;
endmodule

endpackage
