// MixColumns joined with the key addition, in the two forms that differ from doing one and then the
// other. Neither registers its sum: that level opens the next round.
package Mixadd;

import Vector :: *;
import Engine :: *;
import Field :: *;
import State :: *;

export Mixadd(..), MergedAdder(..), mkMixadd, mkMergedAdder;

// The byte that is `rows` further down the column of byte i, going round.
function Byte below(Block state, Integer i, Integer rows);
   Vector#(16, Byte) bytes = split(state);
   return bytes[i - mod(i, 4) + mod(i + rows, 4)];
endfunction

function Block fromBytes(function Byte at(Integer i));
   Vector#(16, Byte) bytes = genWith(at);
   return concatenate(bytes);
endfunction

// Standaert's Mixadd in two levels. The key is that of the state given one move ago.
(* always_ready *)
interface Mixadd;
   (* prefix = "", enable = "en" *) method Action advance(Block x);
   (* prefix = "" *) method Block y(Block key);
endinterface

// A byte of MixColumns is X(a) + X(b) + b + c + d. Five of its bits are sums of five bits, which
// fit a slice. In bits 1, 3 and 4, X adds a bit of its own, so X(a) + X(b) waits in a register
// apart and joins the sum with the key.
(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkMixadd(Mixadd);
   Reg#(Block) sums <- mkRegU;
   Reg#(Vector#(16, Bit#(3))) waiting <- mkRegU;

   function Bit#(3) wideBits(Byte b) = {b[4:3], b[1]};
   function Byte inPlace(Bit#(3) wide) = {3'b0, wide[2:1], 1'b0, wide[0], 1'b0};

   method Action advance(Block x);
      function Byte doubles(Integer i) = xtime(below(x, i, 0) ^ below(x, i, 1));
      function Byte sum(Integer i);
         return ((doubles(i) & ~inPlace('1)) ^ below(x, i, 1)) ^ (below(x, i, 2) ^ below(x, i, 3));
      endfunction
      sums <= fromBytes(sum);
      waiting <= map(wideBits, genWith(doubles));
   endmethod

   method y(key) = sums ^ concatenate(map(inPlace, waiting)) ^ key;
endmodule

// Abhijith's merged addition. Given the state and its double, both from the ROMs, MixColumns and the
// key addition are one sum.
(* always_ready *)
interface MergedAdder;
   (* prefix = "", result = "y" *) method Block add(Block x, Block doubled, Block key);
endinterface

(* synthesize, no_default_clock, no_default_reset *)
module mkMergedAdder(MergedAdder);
   method Block add(Block x, Block doubled, Block key);
      function Byte sum(Integer i);
         return (below(doubled, i, 0) ^ below(doubled, i, 1)) ^ (below(x, i, 1) ^ below(x, i, 2))
              ^ (below(x, i, 3) ^ below(key, i, 0));
      endfunction
      return fromBytes(sum);
   endmethod
endmodule

endpackage
