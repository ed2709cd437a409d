// ShiftRows and its inverse on a stream of bytes, in twelve bytes of storage.
//
// The three rings' heads and the arriving byte are a queue of four bytes of one row. Any of them can
// leave. The rings behind it close the gap, and those ahead of it turn in place.
package ByteRows;

import Vector :: *;
import ByteRing :: *;
import Engine :: *;

export ByteRows(..), mkByteRows, placeInQueue;

// Rotating a row left by n takes its bytes from place n until they run out, and then from the front.
function UInt#(2) placeInQueue(UInt#(2) rotation, UInt#(2) column) = column <= 3 - rotation ? rotation : 0;

interface ByteRows;
   // The byte that leaves, or zero unless it is `wanted`.
   method Byte leaving(Bool wanted);
   method Byte front;
   // The bytes that arrived last.
   method Vector#(4, Byte) newest;
   method Action advance;
endinterface

module [Module] mkByteRows#(Byte arriving, UInt#(2) place)(ByteRows);
   Vector#(3, ByteRing) queue <- replicateM(mkByteRing(1));

   function Byte at(Integer i) = i < 3 ? queue[i].head : arriving;

   method leaving(wanted) = chosenIf(wanted, place, genWith(at));
   method front = at(0);
   method newest = queue[2].bytes;

   method Action advance;
      for (Integer i = 0; i < 3; i = i + 1) if (place <= fromInteger(i)) queue[i].take(0, at(i + 1));
   endmethod
endmodule

endpackage
