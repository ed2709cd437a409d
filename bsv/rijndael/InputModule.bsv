// Gathers a key or a block from the host, 16 bits a handshake, most significant word first.
package InputModule;

import Vector :: *;
import Engine :: *;
import State :: *;
import FourPhase :: *;
import InstructionSet :: *;

export InputModule(..), mkInputModule;

interface InputModule;
   interface Wires wires;
   method Action data(Halfword word);

   method Bool empty;
   method Action receive(Size size);
   method Bool full;
   // Left-aligned.
   method Bit#(256) value;
   // Empties the module, leaving no copy.
   method Action drop;
   // Overrides whatever else happens in this cycle.
   method Action clear;
endinterface

typedef enum { Empty, Filling, Full } Stage deriving (Bits, Eq);

module mkInputModule(InputModule);
   FourPhase host <- mkFourPhase;
   Wire#(Halfword) offered <- mkBypassWire;

   Reg#(Stage) stage[2] <- mkCReg(2, Empty);
   Reg#(Bit#(256)) gathered[2] <- mkCReg(2, 0);
   Reg#(UInt#(4)) index <- mkReg(0);
   Reg#(Size) length <- mkReg(Bits128);

   (* fire_when_enabled *)
   rule take_word (stage[0] == Filling);
      host.acknowledge;
      Vector#(16, Halfword) words = split(gathered[0]);
      gathered[0] <= concatenate(update(words, index, offered));
      index <= index + 1;
      if (index == lastHalfword(length)) stage[0] <= Full;
   endrule

   interface wires = host.wires;
   method data = offered._write;

   method empty = stage[0] == Empty;
   method Action receive(Size size) if (stage[0] == Empty);
      stage[0] <= Filling;
      index <= 0;
      length <= size;
   endmethod

   method full = stage[0] == Full;
   method value = gathered[0];
   method Action drop if (stage[0] == Full);
      stage[0] <= Empty;
      gathered[0] <= 0;
   endmethod

   method Action clear;
      stage[1] <= Empty;
      gathered[1] <= 0;
   endmethod
endmodule

endpackage
