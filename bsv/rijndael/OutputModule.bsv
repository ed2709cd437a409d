// Keeps a result and hands it to the host, 16 bits a handshake, most significant word first.
// A word is on the pins from a cycle before its acknowledge until its request has fallen.
package OutputModule;

import Engine :: *;
import FourPhase :: *;
import InstructionSet :: *;

export OutputModule(..), mkOutputModule;

interface OutputModule;
   interface Wires wires;
   method Halfword data;

   method Bool empty;
   // Left-aligned.
   interface Put#(Bit#(256)) result;
   // For feedback: a result can be read and dropped as early as the cycle in which it is put.
   method Bit#(256) latest;
   method Action drop;
   method Bool full;
   method Action send(Size size);
   // Overrides whatever else happens in this cycle. A word already acknowledged stays on the pins.
   method Action clear;
endinterface

typedef enum { Empty, Full, Draining } Stage deriving (Bits, Eq);

module mkOutputModule(OutputModule);
   FourPhase host <- mkFourPhase;

   Reg#(Stage) stage[3] <- mkCReg(3, Empty);
   Reg#(Bit#(256)) unsent[3] <- mkCReg(3, 0);
   Reg#(UInt#(4)) remaining <- mkReg(0);
   Reg#(Bool) shown[2] <- mkCReg(2, False);
   Reg#(Halfword) word <- mkReg(0);

   Bool wanted = stage[0] == Draining && host.requested;
   Wire#(Maybe#(Halfword)) next <- mkBypassWire;

   (* fire_when_enabled *)
   rule choose_word;
      next <= wanted ? tagged Valid truncateLSB(unsent[0]) : tagged Invalid;
   endrule

   (* fire_when_enabled *)
   rule show_word (!host.held);
      shown[1] <= isValid(next);
      word <= fromMaybe(0, next);
   endrule

   (* fire_when_enabled *)
   rule give_word (wanted && shown[0]);
      host.acknowledge;
      unsent[0] <= remaining == 0 ? 0 : unsent[0] << 16;
      remaining <= remaining - 1;
      if (remaining == 0) stage[0] <= Empty;
   endrule

   interface wires = host.wires;
   method data = word;

   method empty = stage[0] == Empty;
   interface Put result;
      method Action put(Bit#(256) block) if (stage[0] == Empty);
         stage[0] <= Full;
         unsent[0] <= block;
      endmethod
   endinterface

   method latest if (stage[1] == Full) = unsent[1];
   method Action drop if (stage[1] == Full);
      stage[1] <= Empty;
      unsent[1] <= 0;
   endmethod

   method full = stage[0] == Full;
   method Action send(Size size) if (stage[0] == Full);
      stage[0] <= Draining;
      remaining <= lastHalfword(size);
   endmethod

   method Action clear;
      stage[2] <= Empty;
      unsent[2] <= 0;
   endmethod
endmodule

endpackage
