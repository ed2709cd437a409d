// aes128_cell4_slots. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128Cell4Slots;

import CellEngine :: *;
import Pins :: *;

export SlotPins(..), mkAes128Cell4SlotsEngine, mkAes128Cell4Slots;

// The port `slot` counts with the first beat of a key or a block.
interface SlotPins;
   (* prefix = "" *) interface LoadedPins#(KeyWidth#(32), DataWidth#(32), NoKeyLen, NoBlockLen, HasDecrypt, HasOutReady) pins;
   (* always_enabled, prefix = "" *) method Action slot(Slot#(4) slot);
endinterface

// Inlined in Bluesim, where the pins cannot peek at a `get` across a module's boundary.
`ifndef BLUESIM
(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
`endif
module [Module] mkAes128Cell4SlotsEngine(CellEngine#(4));
   (* hide *) let _engine <- mkCellEngine(CellConfig { sboxes: FourSboxes, keySizes: Only128 });
   return _engine;
endmodule

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128Cell4Slots(SlotPins);
   let array <- mkAes128Cell4SlotsEngine;
   let shell <- mkLoadedPins(array.engine);

   interface pins = shell;
   method slot = array.select;
endmodule

endpackage
