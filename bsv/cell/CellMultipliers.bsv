// The data cells' multipliers. Each makes its cell's byte of MixColumns or InvMixColumns from the
// four bytes of its column. They are gathered by column, since that is how they are proved, and
// since the four of a column have most of their sums in common.
package CellMultipliers;

import Vector :: *;
import Engine :: *;
import Lanes :: *;
import Mix :: *;
import State :: *;
import Unit :: *;

export mkCellMultipliers;

// `x` is the column, starting at the cell's own row.
(* always_ready *)
interface CellMultiplier;
   (* prefix = "", result = "y" *) method Byte apply(Direction inverse, Word x);
endinterface

(* synthesize, no_default_clock, no_default_reset *)
module mkCellMultiplier(CellMultiplier);
   method Byte apply(Direction inverse, Word x) = truncateLSB(sharedMixColumn(inverse, x));
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module mkColumnMultipliers(TwoWay#(32));
   Vector#(4, CellMultiplier) multiplier <- replicateM(mkCellMultiplier);

   method Word apply(Direction inverse, Word x);
      Vector#(4, Byte) products = newVector;
      for (Integer r = 0; r < 4; r = r + 1) begin
         products[r] = multiplier[r].apply(inverse, x);
         x = rotWord(x);
      end
      return concatenate(products);
   endmethod
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module [Module] mkCellMultipliers(TwoWay#(128));
   (* hide *) let _unit <- mkTwoWayLanes(mkColumnMultipliers);
   return _unit;
endmodule

endpackage
