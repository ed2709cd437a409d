// The suite's wide registers. Each is written in every cycle with an AND-OR of its sources, itself
// among them. They have no reset and no gate for the wipe: while `scrub` is true, they select nothing.
package Secrets;

import BuildList :: *;
import ConfigReg :: *;
import List :: *;
import Vector :: *;

export BuildList :: *;
export Term, Secret(..), mkSecret, term, termByLanes;

// A value, and for each of its bits whether it is selected.
typedef Tuple2#(Bit#(n), Bit#(n)) Term#(numeric type n);

function Term#(n) term(Bool selected, Bit#(n) value) = tuple2(selected ? '1 : 0, value);

function Term#(n) termByLanes(Bit#(lanes) selected, Bit#(n) value) provisos (Mul#(lanes, width, n));
   function Bit#(width) spread(Bool one) = one ? '1 : 0;
   Vector#(lanes, Bool) each = unpack(selected);
   return tuple2(pack(Vector::map(spread, each)), value);
endfunction

interface Secret#(numeric type n);
   method Bit#(n) _read;
   method Action _write(List#(Term#(n)) terms);
endinterface

module mkSecret#(Bool scrub)(Secret#(n));
   (* hide *) Reg#(Bit#(n)) _value <- mkConfigRegU;

   method _read = _value;
   method Action _write(List#(Term#(n)) terms);
      function Bit#(n) selected(Term#(n) one) = (tpl_1(one) & (scrub ? 0 : '1)) & tpl_2(one);
      _value <= List::fold(\| , List::map(selected, terms));
   endmethod
endmodule

endpackage
