// A register that zeroize clears.
package Wiped;

import ConfigReg :: *;

export mkWipedReg;

// Holds all zeros after reset and after any cycle in which `wipe` is true, whatever was written in
// it. Like a ConfigReg, it can be read before or after a write of the same cycle.
module mkWipedReg#(Bool wipe)(Reg#(t)) provisos (Bits#(t, width));
   (* hide *) Reg#(t) _value <- mkConfigReg(unpack(0));
   RWire#(t) written <- mkRWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule update (wipe || isValid(written.wget));
      _value <= wipe ? unpack(0) : validValue(written.wget);
   endrule

   method _read = _value;
   method _write = written.wset;
endmodule

endpackage
