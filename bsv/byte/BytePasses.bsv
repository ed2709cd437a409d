// The sequence of a byte-wide engine. A block's work is a series of passes, in each of which the
// sixteen bytes of the state and of the key advance once round their datapaths.
//
// The first pass loads. Before each of the others, the key has the S-box for four cycles. Encryption
// has ten more passes. Decryption has ten that run the key forward, and then ten rounds on the way back.
package BytePasses;

import ConfigReg :: *;
import Engine :: *;
import Field :: *;

export Ways(..), Pass(..), Passes(..), mkPasses;

typedef enum { EncryptOnly, BothWays } Ways deriving (Eq);

typedef struct {
   Direction direction;  // of the block
   Bool loading;         // the bytes come from the request
   Bool expanding;       // a decryption's key runs forward, and the state only goes round
   Bool returning;       // a round of decryption
   Bool atLastKey;       // the key step before this pass was the tenth, either way
   Bool last;            // the block's last round
   Bool draining;        // after it, while the rest of the result leaves
   Byte roundConstant;   // of the key step before this pass
} Pass;

interface Passes;
   method Pass pass;
   // The byte of the pass whose turn it is.
   method UInt#(2) column;
   method UInt#(2) row;
   // Counts cycles. The rings have turned `tick - row` places since the bytes last advanced.
   method UInt#(2) tick;
   // The rings have turned four times over, or not at all, and no key step is due.
   method Bool mayAdvance;
   method Bool steppingKey;

   method Action advance;
   method Action setDirection(Direction chosen);
   // Back to the first pass, whether or not the bytes advance.
   method Action restart;
endinterface

module mkPasses#(Ways ways)(Passes);
   Reg#(UInt#(2)) ticks <- mkConfigReg(0);
   Reg#(UInt#(4)) place <- mkConfigReg(0);
   Reg#(UInt#(4)) round <- mkConfigReg(0);
   Reg#(Bool) stepping <- mkConfigReg(False);
   Reg#(Direction) direction <- ways == BothWays ? mkConfigReg(Encrypt) : mkConstant(Encrypt);
   Reg#(Bool) returning <- ways == BothWays ? mkConfigReg(False) : mkConstant(False);
   PulseWire advancing <- mkPulseWire;
   PulseWire restarting <- mkPulseWire;

   // Rounds end at 11, so two or three of the counter's bits tell the last ones.
   Bit#(4) count = pack(round);
   Bool fromTenth = count[3] == 1 && count[1] == 1;
   Bool expanding = direction == Decrypt && !returning;
   Bool last = returning ? round == 1 : !expanding && fromTenth && count[0] == 0;
   Bool draining = returning ? round == 0 : fromTenth && count[0] == 1;

   (* fire_when_enabled, no_implicit_conditions *)
   rule count_cycles;
      Bool passEnds = advancing && place == 15;
      Bool turns = passEnds && expanding && fromTenth;
      ticks <= ticks + 1;
      stepping <= ticks == 3 ? passEnds && !last : stepping;
      place <= restarting ? 0 : place + (advancing ? 1 : 0);
      round <= restarting ? 0 : round + (!passEnds || turns ? 0 : returning ? 15 : 1);
      returning <= !restarting && (returning || turns);
   endrule

   method pass = Pass { direction: direction, loading: round == 0 && !returning, expanding: expanding,
                        returning: returning, atLastKey: fromTenth, last: last, draining: draining,
                        roundConstant: constantOf(count) };
   method column = truncate(place >> 2);
   method row = truncate(place);
   method tick = ticks;
   method mayAdvance = ticks == truncate(place) && !stepping;
   method steppingKey = stepping;

   method advance = advancing.send;
   method setDirection = direction._write;
   method restart = restarting.send;
endmodule

// Rcon[j] for j from 1 to 10. Each j is told by as few of its bits as set it apart from the other nine.
function Byte constantOf(Bit#(4) j);
   Byte constant = 0;
   for (Integer i = 1; i <= 10; i = i + 1) begin
      Bit#(4) telling = i == 8 || i <= 2 ? 4'b1111 : i < 8 ? 4'b0111 : fromInteger(i);
      if (((j ^ fromInteger(i)) & telling) == 0) constant = constant | roundConstant(i);
   end
   return constant;
endfunction

// Stands for a register that a configuration does not need.
module mkConstant#(t value)(Reg#(t));
   method _read = value;
   method Action _write(t ignored) = noAction;
endmodule

endpackage
