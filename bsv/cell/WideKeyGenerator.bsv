// The key generator for all three key sizes. Its window of Nk schedule words slides a word a
// cycle, four words a round, so it needs the six cycles of the standard data unit. No round needs
// more than one SubWord.
package WideKeyGenerator;

import Vector :: *;
import Engine :: *;
import Field :: *;
import KeyGenerator :: *;
import Moment :: *;
import Selection :: *;
import State :: *;

export mkWideKeyGenerator;

// What a round's four words, w[i] = w[i-Nk] + f(w[i-1]), need of the S-boxes.
typedef struct {
   Bool substitutes;
   Bool third;  // at the third of the four words, not the first
   Bool rotates;
   Byte rcon;
} Plan deriving (Bits);

// For the words from w[first] on.
function Plan planFrom(Integer nk, Integer first);
   Bool third = mod(first + 2, nk) == 0;
   Integer i = third ? first + 2 : first;
   Bool rotates = mod(i, nk) == 0;
   return Plan { substitutes: rotates || nk == 8, third: third, rotates: rotates,
                 rcon: rotates ? roundConstant(div(i, nk)) : 0 };
endfunction

// For the round `ahead` rounds from now. At most one entry matches, so they are ORed, not chained.
function Plan plan(Moment now, Integer ahead);
   Bit#(SizeOf#(Plan)) found = 0;
   for (Integer nk = 4; nk <= 8; nk = nk + 2) begin
      Integer rounds = nk + 6;
      for (Integer r = 1; r <= rounds; r = r + 1) begin
         Bool due = pack(now.size) == fromInteger(div(nk - 4, 2)) && now.round == fromInteger(r - ahead);
         let entry = now.direction == Encrypt ? planFrom(nk, nk + 4 * (r - 1)) : planFrom(nk, nk + 4 * (rounds - r));
         found = found | (due ? pack(entry) : 0);
      end
   end
   return unpack(found);
endfunction

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkWideKeyGenerator(KeyGenerator#(256));
   Vector#(8, Selected#(32)) word <- replicateM(mkSelected(3));
   Selected#(32) temp <- mkSelected(1);  // the round's SubWord, with RotWord and Rcon
   RWire#(Tuple2#(Size, Word)) appended <- mkRWire(reset_by noReset);

   // Counting back from word Nk - 1.
   function Word fromEnd(Size size, Integer back) =
      size == Bits128 ? word[3 - back] : size == Bits192 ? word[5 - back] : word[7 - back];

   (* fire_when_enabled, no_implicit_conditions *)
   rule slide_forward (appended.wget matches tagged Valid {.size, .last});
      for (Integer i = 0; i < 8; i = i + 1)
         word[i].take(0, i == 7 || i == 3 && size == Bits128 || i == 5 && size == Bits192 ? last : word[i + 1]);
   endrule

   method window = concatenate(map(contents, word));

   method Action shiftIn(Size size, Word entering) = appended.wset(tuple2(size, entering));

   method Action load(Bit#(256) saved);
      Vector#(8, Word) words = split(saved);
      for (Integer i = 0; i < 8; i = i + 1) word[i].take(1, words[i]);
   endmethod

   method Action clear;
      for (Integer i = 0; i < 8; i = i + 1) word[i].clear;
      temp.clear;
   endmethod

   // Where that word is not in the window yet, it is a sum of words that are.
   method Word toSubstitute(Moment now);
      Bool third = plan(now, 1).third;
      if (now.direction == Encrypt) return fromEnd(now.size, 0) ^ (third ? word[0] ^ word[1] : 0);
      else if (now.size == Bits128) return word[3] ^ word[2];
      else return now.size == Bits192 && !third ? word[1] : word[3];
   endmethod

   method Action step(Moment now, Word substituted);
      let needs = plan(now, 0);
      if (now.phase == 0) temp.take(0, (needs.rotates ? rotWord(substituted) : substituted) ^ {needs.rcon, 24'b0});

      function Word f(Phase special, Word previous) = needs.substitutes && now.phase == special ? temp : previous;
      let last = fromEnd(now.size, 0);
      if (now.direction == Encrypt && now.phase >= 1 && now.phase <= 4)
         appended.wset(tuple2(now.size, word[0] ^ f(needs.third ? 3 : 1, last)));
      else if (now.direction == Decrypt && now.phase <= 3)
         for (Integer i = 0; i < 8; i = i + 1)
            word[i].take(2, i == 0 ? last ^ f(needs.third ? 1 : 3, fromEnd(now.size, 1)) : word[i - 1]);
   endmethod
endmodule

endpackage
