// Wide units made of narrow ones side by side.
package Lanes;

import Vector :: *;
import Engine :: *;
import Unit :: *;

export mkOneWay, mkTwoWay, mkLanes, mkTwoWayLanes;

module mkOneWay#(function Bit#(n) f(Bit#(n) x))(OneWay#(n));
   method apply = f;
endmodule

module mkTwoWay#(function Bit#(n) f(Direction direction, Bit#(n) x))(TwoWay#(n));
   method apply = f;
endmodule

module [Module] mkLanes#(Module#(OneWay#(width)) mkLane)(OneWay#(total)) provisos (Mul#(n, width, total));
   Vector#(n, OneWay#(width)) lane <- replicateM(mkLane);

   method Bit#(total) apply(Bit#(total) x);
      function Bit#(width) through(OneWay#(width) unit, Bit#(width) part) = unit.apply(part);
      return pack(zipWith(through, lane, unpack(x)));
   endmethod
endmodule

module [Module] mkTwoWayLanes#(Module#(TwoWay#(width)) mkLane)(TwoWay#(total)) provisos (Mul#(n, width, total));
   Vector#(n, TwoWay#(width)) lane <- replicateM(mkLane);

   method Bit#(total) apply(Direction inverse, Bit#(total) x);
      function Bit#(width) through(TwoWay#(width) unit, Bit#(width) part) = unit.apply(inverse, part);
      return pack(zipWith(through, lane, unpack(x)));
   endmethod
endmodule

endpackage
