// An AndOrReg with a port for each source, kept for the designs that import it.
package WideReg;

import Vector :: *;
import AndOrReg :: *;

export WideReg(..), mkWideReg;

interface WideReg#(numeric type writers, type t);
   method t _read;
   interface Vector#(writers, WriteOnly#(t)) port;
   method Action clear;
endinterface

module mkWideReg(WideReg#(writers, t)) provisos (Bits#(t, width));
   (* hide *) AndOrReg#(t) _register <- mkAndOrReg(valueOf(writers));

   function WriteOnly#(t) writer(Integer source) =
      interface WriteOnly;
         method _write = _register.take(source);
      endinterface;

   method _read = _register;
   interface port = genWith(writer);
   method clear = _register.clear;
endmodule

endpackage
