// One byte of the state (Mangard, section 3.1.2): eight flops, input selection and the key XOR.
// Its multiplier is in CellMultipliers.
package DataCell;

import Engine :: *;
import Selection :: *;

export DataCell(..), mkDataCell;

// The cell holds its byte unless told otherwise. `addKey` acts on whatever else the cycle selects.
(* always_ready *)
interface DataCell;
   method Byte stored;
   method Action shiftLeft(Byte x);
   method Action substitute(Byte x);
   method Action mix(Byte x);
   method Action addKey(Byte x);
   method Action clear;
endinterface

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkDataCell(DataCell);
   (* hide *) Selected#(8) _byte <- mkSelected(3);

   method stored = _byte;
   method shiftLeft = _byte.take(0);
   method substitute = _byte.take(1);
   method mix = _byte.take(2);
   method addKey = _byte.add;
   method clear = _byte.clear;
endmodule

endpackage
