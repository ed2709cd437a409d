// aes128_cell4_apb. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128Cell4Apb;

import Aes128Cell4 :: *;
import Apb :: *;
import CbcUnit :: *;
import CellRegisters :: *;

export mkAes128Cell4Cbc, mkAes128Cell4Apb;

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128Cell4Cbc(CbcUnit);
   let array <- mkAes128Cell4Engine;
   (* hide *) let _unit <- mkCbcUnit(array);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "pclk", default_reset = "presetn" *)
module [Module] mkAes128Cell4Apb(ApbPins);
   let cbc <- mkAes128Cell4Cbc;
   let registers <- mkCellRegisters(cbc);
   let pins <- mkApbPins(registers);
   return pins;
endmodule

endpackage
