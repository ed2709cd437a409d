// The transmitting end of an AXI4-Stream. Its outputs are registers, and nothing behind it depends
// on tready within the cycle.
package AxiStream;

import ConfigReg :: *;
import GetPut :: *;
import Wiped :: *;

export Transmitter(..), mkTransmitter;

(* always_enabled *)
interface Transmitter#(type t);
   method Bool valid;
   method Action ready(Bool wanted);

   // All zeros unless valid.
   method t payload;

   // The beat is taken on this edge.
   method Bool leaving;
endinterface

// With `everyCycle`, a spare register catches the beat that is on its way when the receiver stalls;
// without, a beat can leave every second cycle. `wipe` drops all but a beat that is already offered,
// which the bus does not allow to be withdrawn.
module mkTransmitter#(Bool everyCycle, Get#(t) source, Bool wipe)(Transmitter#(t)) provisos (Bits#(t, width));
   Reg#(Bool) offering <- mkConfigReg(False);
   Reg#(t) offered <- mkConfigReg(unpack(0));
   Reg#(Bool) sparing <- (everyCycle ? mkWipedReg(wipe) : mkNothing);
   Reg#(t) spare <- (everyCycle ? mkWipedReg(wipe) : mkNothing);

   Wire#(Bool) taking <- mkBypassWire;
   RWire#(t) fetched <- mkRWire;

   (* fire_when_enabled *)
   rule fetch (!sparing && (everyCycle || !offering));
      let beat <- source.get;
      fetched.wset(beat);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule offer_next (!offering || taking);
      Bool another = !wipe && (sparing || isValid(fetched.wget));
      offering <= another;
      offered <= !another ? unpack(0) : sparing ? spare : validValue(fetched.wget);
      sparing <= False;
   endrule

   if (everyCycle)
      (* fire_when_enabled, no_implicit_conditions *)
      rule set_aside (offering && !taking &&& fetched.wget matches tagged Valid .beat);
         sparing <= True;
         spare <= beat;
      endrule

   method valid = offering;
   method ready = taking._write;
   method payload = offered;
   method leaving = offering && taking;
endmodule

// Stands for a register that is not there.
module mkNothing(Reg#(t)) provisos (Bits#(t, width));
   method _read = unpack(0);
   method Action _write(t ignored) = noAction;
endmodule

endpackage
