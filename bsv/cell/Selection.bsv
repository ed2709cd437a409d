// The register that the cell engines keep their data in: an AndOrReg with an XOR before its flip-flops.
package Selection;

import AndOrReg :: *;
import Wiped :: *;

export Selected(..), mkSelected, contents, mkWipedReg;

// `add` acts on whatever else the cycle selects. Call at most one of `clear` and the `take`s in a cycle.
interface Selected#(numeric type width);
   method Bit#(width) _read;
   method Action take(Integer source, Bit#(width) x);
   method Action add(Bit#(width) x);
   method Action clear;
endinterface

function Bit#(width) contents(Selected#(width) register) = register;

module mkSelected#(Integer sources)(Selected#(width));
   Reg#(Bit#(width)) value <- mkRegU;
   Wire#(Bit#(width)) addend <- mkDWire(0, reset_by noReset);

   let adding = interface Reg;
      method _read = value;
      method Action _write(Bit#(width) selected) = value._write(selected ^ addend);
   endinterface;
   AndOrReg#(Bit#(width)) inputs <- mkAndOrRegIn(adding, sources);

   method _read = value;
   method take = inputs.take;
   method add = addend._write;
   method clear = inputs.clear;
endmodule

// Another name for mkWipedRegTo, kept for the designs that import it.
module mkWipedReg#(Bool wipe, t start)(Reg#(t)) provisos (Bits#(t, width));
   (* hide *) let _register <- mkWipedRegTo(wipe, start);
   return _register;
endmodule

endpackage
