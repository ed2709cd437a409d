// A cipher between a request and a response. All its levels move together, in every cycle but those
// in which a response waits and is not taken. So `request` may be ready only because `response` is
// being taken.
package Conveyor;

import ConfigReg :: *;
import Cipher :: *;
import Engine :: *;
import Marks :: *;
import UnrolledConfig :: *;

export Conveyor(..), mkConveyor;

interface Conveyor;
   interface Put#(Request#(128)) request;
   interface Get#(Block) response;
   // Whether the levels move in this cycle.
   method Bool moving;
   method Bool isEmpty;
   // Forgets every block, whatever else is called in this cycle. Their bits stay until flushed.
   method Action drop;
endinterface

module [Module] mkConveyor#(Unrolled core, RoundKeys keys)(Conveyor);
   (* hide *) let _cipher <- mkCipher(core, keys);
   let occupied <- mkMarks(core, keys.size);
   Reg#(Block) finished <- mkRegU;
   Reg#(Bool) isFinished <- mkConfigReg(False);

   RWire#(Request#(128)) entering <- mkRWire;
   PulseWire taken <- mkPulseWire;
   PulseWire dropping <- mkPulseWire;

   let moves = !core.backpressure || !isFinished || taken;

   // Where a key can be wiped, the gaps between blocks are zeros, which flush the levels.
   let block = core.keying == Loaded ? fromMaybe(unpack(0), entering.wget) : validValue(entering.wget);

   (* fire_when_enabled *)
   rule move_blocks (moves);
      _cipher.advance(block);
      finished <= _cipher.result;
   endrule

   (* fire_when_enabled *)
   rule move_marks (moves && !dropping);
      occupied.advance(isValid(entering.wget));
      isFinished <= occupied.leaving(rounds(core));
   endrule

   (* fire_when_enabled *)
   rule drop_marks (dropping);
      occupied.clear;
      isFinished <= False;
   endrule

   interface Put request;
      method Action put(Request#(128) offered) if (moves);
         entering.wset(offered);
      endmethod
   endinterface

   interface Get response;
      method ActionValue#(Block) get if (isFinished);
         taken.send;
         return finished;
      endmethod
   endinterface

   method moving = moves;
   method isEmpty = !occupied.anySet && !isFinished;
   method drop = dropping.send;
endmodule

endpackage
