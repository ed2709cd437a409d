// A register that zeroize clears.
package Wiped;

import ConfigReg :: *;

export mkWipedRegTo, mkWipedReg;

// Holds `start` after reset and after any cycle in which `wipe` is true, whatever was written in
// it. Like a ConfigReg, it can be read before or after a write of the same cycle.
module mkWipedRegTo#(Bool wipe, t start)(Reg#(t)) provisos (Bits#(t, width));
   (* hide *) Reg#(t) _value <- mkConfigReg(start);
   RWire#(t) written <- mkRWire;

   if (valueOf(width) > 0)
      (* fire_when_enabled, no_implicit_conditions *)
      rule update (wipe || isValid(written.wget));
         _value <= wipe ? start : validValue(written.wget);
      endrule

   method _read = _value;
   method _write = written.wset;
endmodule

// Wiped to all zeros.
module mkWipedReg#(Bool wipe)(Reg#(t)) provisos (Bits#(t, width));
   (* hide *) let _register <- mkWipedRegTo(wipe, unpack(0));
   return _register;
endmodule

endpackage
