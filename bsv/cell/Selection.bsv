// The two kinds of register that the cell engines are made of.
package Selection;

export Selected(..), mkSelected, contents, mkWipedReg;

// A register that takes one of several inputs or holds, and can add a value to whichever it is.
// The inputs are gated and ORed, not multiplexed: each costs about one gate a bit, and selecting
// none clears the register for nothing. Call at most one of `clear` and the `take`s in a cycle.
interface Selected#(numeric type width);
   method Bit#(width) _read;
   method Action take(Integer source, Bit#(width) x);
   method Action add(Bit#(width) x);
   method Action clear;
endinterface

function Bit#(width) contents(Selected#(width) register) = register;

module mkSelected#(Integer sources)(Selected#(width));
   Reg#(Bit#(width)) value <- mkRegU;
   RWire#(Bit#(width)) inputs[sources];
   for (Integer i = 0; i < sources; i = i + 1) inputs[i] <- mkRWire(reset_by noReset);
   Wire#(Bit#(width)) addend <- mkDWire(0, reset_by noReset);
   PulseWire cleared <- mkPulseWire(reset_by noReset);

   (* fire_when_enabled, no_implicit_conditions *)
   rule update;
      Bit#(width) selected = 0;
      Bool holds = !cleared;
      for (Integer i = 0; i < sources; i = i + 1) begin
         selected = selected | fromMaybe(0, inputs[i].wget);
         holds = holds && !isValid(inputs[i].wget);
      end
      value <= (selected | (holds ? value : 0)) ^ addend;
   endrule

   method _read = value;
   method Action take(Integer source, Bit#(width) x) = inputs[source].wset(x);
   method add = addend._write;
   method clear = cleared.send;
endmodule

// A control register that returns to its reset value on `wipe`, whatever is written in that cycle.
module mkWipedReg#(Bool wipe, t start)(Reg#(t)) provisos (Bits#(t, width));
   (* hide *) Reg#(t) _value <- mkReg(start);
   RWire#(t) next <- mkRWire;

   if (valueOf(width) > 0)
      (* fire_when_enabled, no_implicit_conditions *)
      rule update;
         if (wipe) _value <= start;
         else if (next.wget matches tagged Valid .written) _value <= written;
      endrule

   method _read = _value;
   method _write = next.wset;
endmodule

endpackage
