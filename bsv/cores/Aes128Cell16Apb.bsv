// aes128_cell16_apb. `make rtl` writes this file from the core's entry in catalogue/.
package Aes128Cell16Apb;

import Aes128Cell16 :: *;
import Apb :: *;
import CbcUnit :: *;
import CellRegisters :: *;

export mkAes128Cell16Cbc, mkAes128Cell16Apb;

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkAes128Cell16Cbc(CbcUnit);
   let array <- mkAes128Cell16Engine;
   (* hide *) let _unit <- mkCbcUnit(array);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "pclk", default_reset = "presetn" *)
module [Module] mkAes128Cell16Apb(ApbPins);
   let cbc <- mkAes128Cell16Cbc;
   let registers <- mkCellRegisters(cbc);
   let pins <- mkApbPins(registers);
   return pins;
endmodule

endpackage
