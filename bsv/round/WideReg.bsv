// A wide register with several writers, of which at most one acts in a cycle.
//
// The next value is one AND-OR over the writers and the old value, so that a late writer passes
// one gate, and clearing costs none: it selects nothing. There is no reset.
package WideReg;

import Vector :: *;

export WideReg(..), mkWideReg;

interface WideReg#(numeric type writers, type t);
   method t _read;
   interface Vector#(writers, WriteOnly#(t)) port;
   // Zeroes the register, unless it is also written.
   method Action clear;
endinterface

module mkWideReg(WideReg#(writers, t)) provisos (Bits#(t, width));
   (* hide *) Reg#(Bit#(width)) _value <- mkRegU;
   Vector#(writers, RWire#(t)) written <- replicateM(mkRWire);
   PulseWire clearing <- mkPulseWire;

   function Bit#(width) gated(Bool open, Bit#(width) bits) = bits & (open ? '1 : 0);

   (* fire_when_enabled, no_implicit_conditions *)
   rule update;
      Bool keep = !clearing;
      Bit#(width) next = 0;
      for (Integer i = 0; i < valueOf(writers); i = i + 1) begin
         keep = keep && !isValid(written[i].wget);
         next = next | gated(isValid(written[i].wget), pack(validValue(written[i].wget)));
      end
      _value <= next | gated(keep, _value);
   endrule

   function WriteOnly#(t) writer(RWire#(t) channel) =
      interface WriteOnly;
         method _write = channel.wset;
      endinterface;

   method _read = unpack(_value);
   interface port = map(writer, written);
   method clear = clearing.send;
endmodule

endpackage
