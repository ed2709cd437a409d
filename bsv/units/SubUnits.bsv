// The tower-field S-boxes as units: alone, and as the layers SubWord and SubBytes.
package SubUnits;

import Lanes :: *;
import SboxTower :: *;
import Unit :: *;

(* synthesize, no_default_clock, no_default_reset *)
module mkSboxSmall(OneWay#(8));
   (* hide *) let _unit <- mkOneWay(sboxSmall);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module mkInvSboxSmall(OneWay#(8));
   (* hide *) let _unit <- mkOneWay(invSboxSmall);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module mkSharedSboxSmall(TwoWay#(8));
   (* hide *) let _unit <- mkTwoWay(sharedSboxSmall);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module mkSboxFast(OneWay#(8));
   (* hide *) let _unit <- mkOneWay(sboxFast);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module mkInvSboxFast(OneWay#(8));
   (* hide *) let _unit <- mkOneWay(invSboxFast);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module mkSharedSboxFast(TwoWay#(8));
   (* hide *) let _unit <- mkTwoWay(sharedSboxFast);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module [Module] mkSubWordSmall(OneWay#(32));
   (* hide *) let _unit <- mkLanes(mkSboxSmall);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module [Module] mkSubWordFast(OneWay#(32));
   (* hide *) let _unit <- mkLanes(mkSboxFast);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module [Module] mkSubBytesFast(OneWay#(128));
   (* hide *) let _unit <- mkLanes(mkSboxFast);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module [Module] mkSharedSubBytesSmall(TwoWay#(128));
   (* hide *) let _unit <- mkTwoWayLanes(mkSharedSboxSmall);
   return _unit;
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module [Module] mkSharedSubBytesFast(TwoWay#(128));
   (* hide *) let _unit <- mkTwoWayLanes(mkSharedSboxFast);
   return _unit;
endmodule

endpackage
