// Four bytes that never stand still. In every cycle they move one place towards the head, and unless
// the ring is given another byte, the head's goes round to the tail.
//
// So a ring keeps its word by turning four times, with a multiplexer on one byte. A register that
// could stand still would need one on all four.
package ByteRing;

import ConfigReg :: *;
import Vector :: *;
import Engine :: *;
import State :: *;

export ByteRing(..), mkByteRing, mkSummingRing, mkRingThrough, onlyIf, chosenIf;

interface ByteRing;
   // Element 0 is the head.
   method Vector#(4, Byte) bytes;
   method Byte head;
   // This byte enters, and the head's leaves. At most one source may be taken in a cycle.
   method Action take(Integer source, Byte b);
   // In a summing ring: the head's byte goes round all the same, and is added to the one taken.
   method Action keep;
endinterface

function Byte onlyIf(Bool wanted, Byte b) = b & signExtend(pack(wanted));

// One of four bytes, or zero unless it is wanted.
function Byte chosenIf(Bool wanted, UInt#(2) index, Vector#(4, Byte) bytes);
   function Byte gated(Integer i) = onlyIf(wanted && index == fromInteger(i), bytes[i]);
   return fold(\| , Vector#(4, Byte)'(genWith(gated)));
endfunction

// The sources meet in one AND-OR, which is smaller than a chain of multiplexers.
module [Module] mkRingWith#(Module#(Reg#(Word)) mkFlops, function Byte combine(Byte taken, Byte kept),
                            function Word finish(Word moved), Integer sources)(ByteRing);
   (* hide *) Reg#(Word) _word <- mkFlops;
   RWire#(Byte) offered[sources];
   for (Integer i = 0; i < sources; i = i + 1) offered[i] <- mkRWire;
   PulseWire keeping <- mkPulseWireOR;

   (* fire_when_enabled, no_implicit_conditions *)
   rule turn;
      Bool replaced = False;
      Byte taken = 0;
      for (Integer i = 0; i < sources; i = i + 1) begin
         replaced = replaced || isValid(offered[i].wget);
         taken = taken | onlyIf(isValid(offered[i].wget), validValue(offered[i].wget));
      end
      let tail = combine(taken, onlyIf(keeping || !replaced, _word[31:24]));
      _word <= finish({_word[23:0], tail});
   endrule

   method bytes = split(_word);
   method head = _word[31:24];
   method Action take(Integer source, Byte b) = offered[source].wset(b);
   method keep = keeping.send;
endmodule

function Module#(ByteRing) mkByteRing(Integer sources) = mkRingWith(mkConfigRegU, \| , id, sources);
function Module#(ByteRing) mkSummingRing(Integer sources) = mkRingWith(mkConfigRegU, \^ , id, sources);

// The four bytes pass through `finish` on every move. They have a reset only for the sake of gate-level
// simulation: synthesis may share XORs so that a byte unknown since power-up makes a new one unknown too.
function Module#(ByteRing) mkRingThrough(function Word finish(Word moved), Integer sources) =
   mkRingWith(mkConfigReg(0), \| , finish, sources);

endpackage
