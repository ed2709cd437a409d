// The key generator (Mangard, section 3.3) for 128-bit keys: one round-key register, stepped
// forward or backward once a round, with no S-box of its own.
package KeyGenerator;

import Vector :: *;
import Engine :: *;
import Field :: *;
import Moment :: *;
import Selection :: *;
import State :: *;

export KeyGenerator(..), mkStandardKeyGenerator, mkFastKeyGenerator;

// Call at most one action in a cycle.
(* always_ready *)
interface KeyGenerator#(numeric type n);
   // Consecutive words of the schedule. The first four are the round key.
   method Bit#(n) window;

   method Action shiftIn(Size size, Word word);
   method Action load(Bit#(n) saved);
   method Action clear;

   // In the last phase of a round, the word whose SubWord the next round needs.
   method Word toSubstitute(Moment now);

   // Call it in every phase of a round. `substituted` counts in phase 0. The round key is ready in
   // the last phase going forward, and in the one before going backward.
   method Action step(Moment now, Word substituted);
endinterface

function Byte rcon(Moment now);
   Byte constant = ?;
   for (Integer r = 1; r <= 10; r = r + 1)
      if (now.round == fromInteger(r)) constant = now.direction == Encrypt ? roundConstant(r) : roundConstant(11 - r);
   return constant;
endfunction

// Phase 0 adds the S-boxes' word to word 0. Every other word has the one before it added, by the
// same XORs in both directions: backward they need its old value, so all act in phase 0; forward
// its new one, so the change ripples along, `pace` words a cycle.
module mkKeyGenerator#(Integer pace)(KeyGenerator#(128));
   Vector#(4, Selected#(32)) word <- replicateM(mkSelected(2));

   method window = concatenate(map(contents, word));

   method Action shiftIn(Size size, Word entering);
      for (Integer i = 0; i < 4; i = i + 1) word[i].take(0, i == 3 ? entering : word[i + 1]);
   endmethod

   method Action load(Block saved);
      Vector#(4, Word) words = split(saved);
      for (Integer i = 0; i < 4; i = i + 1) word[i].take(1, words[i]);
   endmethod

   method Action clear;
      for (Integer i = 0; i < 4; i = i + 1) word[i].clear;
   endmethod

   method Word toSubstitute(Moment now) = word[3] ^ (now.direction == Decrypt ? word[2] : 0);

   method Action step(Moment now, Word substituted);
      Bool forward = now.direction == Encrypt;
      if (now.phase == 0) word[0].add(rotWord(substituted) ^ {rcon(now), 24'b0});

      Word addend = 0;
      for (Integer i = 1; i < 4; i = i + 1) begin
         Bool withNeighbour = mod(i - 1, pace) != 0;
         addend = word[i - 1] ^ (forward && withNeighbour ? addend : 0);
         if (now.phase == (forward ? fromInteger(1 + div(i - 1, pace)) : 0)) word[i].add(addend);
      end
   endmethod
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkStandardKeyGenerator(KeyGenerator#(128));
   (* hide *) let _generator <- mkKeyGenerator(1);
   return _generator;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkFastKeyGenerator(KeyGenerator#(128));
   (* hide *) let _generator <- mkKeyGenerator(3);
   return _generator;
endmodule

endpackage
