// The block that the engine encrypts beside each beat. A packet's first beat has the zero block, which
// gives the hash subkey, and its last has J0, which masks the tag. So no cycle is spent on either.
package CounterBlocks;

import Engine :: *;
import Packet :: *;
import Wiped :: *;

export CounterBlocks(..), mkCounterBlocks;

interface CounterBlocks;
   method Bool betweenPackets;
   method Block blockFor(Frame frame);
   method Action count(Incoming beat);
endinterface

module mkCounterBlocks#(Bool wipe)(CounterBlocks);
   Reg#(Bool) between <- mkWipedRegTo(wipe, True);
   Reg#(Bit#(96)) iv <- mkWipedReg(wipe);
   Reg#(Word) counter <- mkWipedReg(wipe);

   method betweenPackets = between;
   method blockFor(frame) = between ? 0 : {iv, frame.last ? 1 : counter};

   method Action count(Incoming beat);
      between <= beat.frame.last;
      if (between) begin
         iv <= truncateLSB(beat.data);
         counter <= 2;
      end
      else if (beat.frame.kind == Text) counter <= counter + 1;
   endmethod
endmodule

endpackage
