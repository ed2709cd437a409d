// Register levels beside the engine's, which bring each beat to the far end together with its block.
// A short key has fewer rounds, so its beats join further on. The gaps between beats are zeros,
// which flush the levels during the engine's wipe.
package Escort;

import ConfigReg :: *;
import List :: *;
import Engine :: *;
import Packet :: *;

export Escort(..), mkEscort;

interface Escort;
   // Call this in just the cycles in which the engine's levels move.
   method Action advance(Size keySize, Maybe#(Incoming) entering);
   method Incoming arrived;
endinterface

// `latencies` are the engine's, from the shortest key to the longest.
module mkEscort#(List#(Integer) latencies)(Escort);
   let levels = last(latencies);
   List#(Reg#(Block)) data = replicate(levels, ?);
   List#(Reg#(Frame)) frame = replicate(levels, ?);
   for (Integer k = 0; k < levels; k = k + 1) begin
      data[k] <- mkConfigRegU;
      frame[k] <- mkConfigRegU;
   end

   function Incoming at(Integer k) = k < 0 ? unpack(0) : Incoming { data: data[k], frame: frame[k] };

   method Action advance(Size keySize, Maybe#(Incoming) entering);
      for (Integer k = 0; k < levels; k = k + 1) begin
         Incoming next = at(k - 1);
         for (Integer size = 0; size < length(latencies); size = size + 1)
            if (k == levels - latencies[size] &&& pack(keySize) == fromInteger(size) &&& entering matches tagged Valid .beat)
               next = beat;
         data[k] <= next.data;
         frame[k] <= next.frame;
      end
   endmethod

   method arrived = at(levels - 1);
endmodule

endpackage
