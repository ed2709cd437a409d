// Building blocks for feed-forward pipelines. No register here has a reset: a pipeline is wiped by
// flushing it, and whoever owns it knows which levels hold a block.
package Levels;

import Vector :: *;
import Unit :: *;

export Delay(..), mkDelay, mkSideBySide;

// Register levels in a row, or none. `move` shifts a value in; `after` gives the oldest value or,
// with no levels, its argument. Pass both the same value.
interface Delay#(type t);
   method Action move(t x);
   method t after(t x);
endinterface

module mkDelay#(Integer levels)(Delay#(t)) provisos (Bits#(t, width));
   Reg#(t) held[levels];
   for (Integer k = 0; k < levels; k = k + 1)
      held[k] <- mkRegU;

   method Action move(t x);
      for (Integer k = 0; k < levels; k = k + 1)
         held[k] <= k == 0 ? x : held[k - 1];
   endmethod

   method t after(t x) = levels == 0 ? x : held[levels - 1];
endmodule

// A wide unit made of as many narrow ones as it takes.
module [Module] mkSideBySide#(Module#(Pipelined#(laneIn, laneOut)) mkLane)(Pipelined#(in, out))
      provisos (Mul#(n, laneIn, in), Mul#(n, laneOut, out));
   Vector#(n, Pipelined#(laneIn, laneOut)) lane <- replicateM(mkLane);

   function Bit#(laneOut) result(Pipelined#(laneIn, laneOut) unit) = unit.y;

   method Action advance(Bit#(in) x);
      Vector#(n, Bit#(laneIn)) parts = unpack(x);
      for (Integer i = 0; i < valueOf(n); i = i + 1)
         lane[i].advance(parts[i]);
   endmethod

   method y = pack(map(result, lane));
endmodule

endpackage
