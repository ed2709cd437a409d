// The S-boxes as tables of logic, which suit FPGAs with six-input LUTs.
package TableUnits;

import Engine :: *;
import Lanes :: *;
import SboxTable :: *;
import Unit :: *;

function Byte sharedSboxTable(Direction direction, Byte x) = direction == Encrypt ? sboxTable(x) : invSboxTable(x);

(* synthesize, no_default_clock, no_default_reset *)
module mkSboxTable(OneWay#(8));
   (* hide *) let _unit <- mkOneWay(sboxTable);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module mkInvSboxTable(OneWay#(8));
   (* hide *) let _unit <- mkOneWay(invSboxTable);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module mkSharedSboxTable(TwoWay#(8));
   (* hide *) let _unit <- mkTwoWay(sharedSboxTable);
   return _unit;
endmodule

endpackage
