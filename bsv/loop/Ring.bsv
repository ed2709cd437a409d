// The datapaths of a sub-pipelined loop. A ring is one round whose result comes back to its input
// through the gate: a multiplexer that lets either that result or a new block in. The round key
// travels beside its block.
package Ring;

import Engine :: *;
import Field :: *;
import Levels :: *;
import LoopConfig :: *;
import MixUnits :: *;
import PipelinedRound :: *;
import State :: *;
import Unit :: *;

export Gate(..), Ring(..), mkOutsideRing, mkInsideRing;

typedef struct {
   Bool again;          // the block that has come round starts another lap
   KeyedBlock offered;  // what starts one otherwise
   Byte roundConstant;  // of the lap that starts
} Gate;

interface Ring;
   // Moves every level on by one.
   method Action move;
   // The ciphertext, when a block is `exitLevels` into its last lap.
   method Block result;
endinterface

// Standaert's Fig. 7a, and Abhijith's loop. A block leaves its tenth round before MixColumns.
module [Module] mkOutsideRing#(Loop core, Gate gate)(Ring);
   Integer feedbackLevels = core.feedbackStage ? 1 : 0;

   let round <- mkPipelinedRound(core.round, Encrypt);
   Delay#(Block) stateBack <- mkDelay(feedbackLevels);

   let keyRound <- mkPipelinedKeyRound(core.round.sbox, lastRoundLevels(core.round));
   Delay#(Block) keyMix <- mkDelay(mixLevels(core.round));
   Delay#(Block) keyBack <- mkDelay(feedbackLevels);

   let key = keyMix.after(keyRound.next);

   method Action move;
      let state = round.result(key);
      stateBack.move(state);
      round.advance(gate.again ? stateBack.after(state) : gate.offered.data ^ gate.offered.key);

      keyMix.move(keyRound.next);
      keyBack.move(key);
      keyRound.advance(gate.roundConstant, gate.again ? keyBack.after(key) : gate.offered.key);
   endmethod

   method result = round.shifted ^ keyRound.next;
endmodule

// Standaert's Fig. 7b. One adder, after the gate, does all eleven key additions.
module [Module] mkInsideRing#(Loop core, Gate gate)(Ring);
   Reg#(Block) state <- mkRegU;
   let sub <- mkSubBytesUnit(core.round.sbox, Encrypt);
   let mix <- mkMixColumns;
   let keyRound <- mkPipelinedKeyRound(core.round.sbox, ringLevels(core));

   method Action move;
      let shifted = shiftRows(sub.y);
      let mixed = gate.roundConstant == roundConstant(11) ? shifted : mix.apply(shifted);
      let key = gate.again ? keyRound.next : gate.offered.key;

      state <= (gate.again ? mixed : gate.offered.data) ^ key;
      sub.advance(state);
      keyRound.advance(gate.roundConstant, key);
   endmethod

   method result = state;
endmodule

endpackage
