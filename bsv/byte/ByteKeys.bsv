// The key schedule of a byte-wide engine: one round key in four rings, a word in each.
//
// A step of the schedule has two parts. Word 0 gets SubWord of word 3 while the rings turn in place,
// and that part is its own inverse. Then, going forward, each later word gets the one before it as it
// enters ring 0. Going back, those three sums are undone together at the end of the pass before.
package ByteKeys;

import Vector :: *;
import BytePasses :: *;
import ByteRing :: *;
import Engine :: *;

export ByteKeys(..), mkByteKeys;

interface ByteKeys;
   // The round key's byte for this place of the pass, and the one for four places ago.
   method Byte current;
   method Byte previous;
   // In each cycle of a key step, the byte of RotWord that the S-box is to take.
   method Byte rotated;

   method Action step(Byte substituted);
   // `offered` counts in the first pass only.
   method Action advance(Byte offered);
endinterface

module [Module] mkByteKeys#(Ways ways, Passes now)(ByteKeys);
   function mkWord(i) = i == 0 || ways == BothWays ? mkSummingRing(2) : mkByteRing(2);
   Vector#(4, ByteRing) words <- genWithM(mkWord);

   method current = words[0].head;
   method previous = words[3].head;
   method rotated = words[3].bytes[1];

   method Action step(Byte substituted);
      words[0].take(1, substituted ^ onlyIf(now.tick == 0, now.pass.roundConstant));
      words[0].keep;
   endmethod

   method Action advance(Byte offered);
      for (Integer i = 0; i < 3; i = i + 1) words[i].take(0, words[i + 1].head);
      if (now.pass.loading) words[3].take(1, offered);
      else words[3].take(0, words[0].head);

      if (now.column != 3 && !now.pass.returning) words[0].keep;
      if (ways == BothWays && now.column == 3 && (now.pass.returning || now.pass.atLastKey))
         for (Integer i = 1; i < 4; i = i + 1) words[i].keep;
   endmethod
endmodule

endpackage
