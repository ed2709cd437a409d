// MixColumns as units: of one column, and of the whole state.
package MixUnits;

import Lanes :: *;
import Mix :: *;
import Unit :: *;

(* synthesize, no_default_clock, no_default_reset *)
module mkMixColumn(OneWay#(32));
   (* hide *) let _unit <- mkOneWay(mixColumn);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module mkInvMixColumn(OneWay#(32));
   (* hide *) let _unit <- mkOneWay(invMixColumn);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module mkSharedMixColumn(TwoWay#(32));
   (* hide *) let _unit <- mkTwoWay(sharedMixColumn);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module [Module] mkMixColumns(OneWay#(128));
   (* hide *) let _unit <- mkLanes(mkMixColumn);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module [Module] mkInvMixColumns(OneWay#(128));
   (* hide *) let _unit <- mkLanes(mkInvMixColumn);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module [Module] mkSharedMixColumns(TwoWay#(128));
   (* hide *) let _unit <- mkTwoWayLanes(mkSharedMixColumn);
   return _unit;
endmodule

endpackage
