// A wide register that takes one of several sources, or holds.
//
// The next value is one AND-OR over the sources and the old value, not a multiplexer: a source costs
// about one gate a bit, a late one passes only that gate, and clearing costs none, since it selects
// nothing. There is no reset.
package AndOrReg;

export AndOrReg(..), mkAndOrReg, mkAndOrRegIn;

interface AndOrReg#(type t);
   method t _read;
   // At most one source may be taken in a cycle.
   method Action take(Integer source, t x);
   // Zeroes the register, unless it also takes a source.
   method Action clear;
endinterface

// In flip-flops of the caller's, which it writes in every cycle.
module mkAndOrRegIn#(Reg#(Bit#(width)) flops, Integer sources)(AndOrReg#(t)) provisos (Bits#(t, width));
   RWire#(t) written[sources];
   for (Integer i = 0; i < sources; i = i + 1) written[i] <- mkRWire(reset_by noReset);
   PulseWire clearing <- mkPulseWire(reset_by noReset);

   function Bit#(width) gated(Bool open, Bit#(width) bits) = bits & (open ? '1 : 0);

   (* fire_when_enabled, no_implicit_conditions *)
   rule update;
      Bool keep = !clearing;
      Bit#(width) next = 0;
      for (Integer i = 0; i < sources; i = i + 1) begin
         keep = keep && !isValid(written[i].wget);
         next = next | gated(isValid(written[i].wget), pack(validValue(written[i].wget)));
      end
      flops <= next | gated(keep, flops);
   endrule

   method _read = unpack(flops);
   method Action take(Integer source, t x) = written[source].wset(x);
   method clear = clearing.send;
endmodule

module mkAndOrReg#(Integer sources)(AndOrReg#(t)) provisos (Bits#(t, width));
   (* hide *) Reg#(Bit#(width)) _value <- mkRegU;
   (* hide *) let _register <- mkAndOrRegIn(_value, sources);
   return _register;
endmodule

endpackage
