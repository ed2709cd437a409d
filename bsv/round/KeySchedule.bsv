// The AES key schedule on the fly: four words a step, forward or backward, for every key size, on
// one SubWord.
//
// The window at round r is w[4r] to w[4r + Nk - 1], left-aligned, so it opens with round key r.
// A forward step makes four new words from the four oldest, and a backward step undoes that.
package KeySchedule;

import Vector :: *;
import Engine :: *;
import Field :: *;
import Round :: *;
import State :: *;
import Unit :: *;

export mkKeySchedule, wordToSubstitute;

// Where, among the four new words of a step, FIPS-197 substitutes.
typedef struct {
   Bool first;
   Bool third;
   Bool rotate;
   Byte constant;
} Plan deriving (Bits);

function Plan plan(Integer nk, Direction direction, Integer done);
   let i = nk + 4 * (direction == Encrypt ? done : nk + 5 - done);
   let third = mod(i + 2, nk) == 0;
   let rotate = third || mod(i, nk) == 0;
   return Plan { first: mod(i, nk) == 0 || nk == 8, third: third, rotate: rotate,
                 constant: rotate ? roundConstant(div(i + 2, nk)) : 0 };
endfunction

function t bySize(Size size, t for128, t for192, t for256);
   return msb(pack(size)) == 1 ? for256 : lsb(pack(size)) == 1 ? for192 : for128;
endfunction

function Plan lookUpPlan(Size size, Direction direction, UInt#(4) done);
   function Plan forKey(Integer nk);
      function Plan at(Direction way, Integer step) = plan(nk, way, min(step, nk + 5));
      Vector#(16, Plan) forward = genWith(at(Encrypt));
      Vector#(16, Plan) backward = genWith(at(Decrypt));
      return direction == Encrypt ? forward[done] : backward[done];
   endfunction
   return bySize(size, forKey(4), forKey(6), forKey(8));
endfunction

// The word that a forward step gives to SubWord, for a caller whose SubWord needs it a cycle early.
function Word wordToSubstitute(Size size, UInt#(4) done, Bit#(256) from);
   Vector#(8, Word) w = split(from);
   return lookUpPlan(size, Encrypt, done).third ? w[5] ^ (w[0] ^ w[1]) : bySize(size, w[3], w[5], w[7]);
endfunction

module mkKeySchedule#(OneWay#(32) subWord)(Schedule#(Bit#(256), 128));
   method sizes(key) = Sizes { key: key.keySize, block: Bits128 };
   method start(key) = key.value;
   method roundKey(at) = truncateLSB(at);

   method Bit#(256) step(Sizes lengths, Direction direction, UInt#(4) done, Bit#(256) from);
      let size = lengths.key;
      let p = lookUpPlan(size, direction, done);
      Vector#(8, Word) w = split(from);

      // Going backward, the four words to undo.
      function Word newest(Integer j) = bySize(size, w[j], w[j + 2], w[j + 4]);

      // The word before the first new one, and the word before the third if that is substituted.
      let beforeFirst = direction == Encrypt ? bySize(size, w[3], w[5], w[7]) : bySize(size, w[3] ^ w[2], w[1], w[3]);
      let beforeThird = direction == Encrypt ? w[5] ^ (w[0] ^ w[1]) : w[3];

      let substituted = subWord.apply(p.third ? beforeThird : beforeFirst);
      let temp = (p.rotate ? rotWord(substituted) : substituted) ^ {p.constant, 24'b0};
      let intoFirst = p.first ? temp : beforeFirst;

      // Forward, the old words are summed while the S-boxes work.
      let intoThird = p.first || p.third ? temp : beforeFirst;
      let sum2 = w[2] ^ (p.third ? 0 : w[0] ^ w[1]);
      let made = {w[0] ^ intoFirst, (w[0] ^ w[1]) ^ intoFirst, sum2 ^ intoThird, (sum2 ^ w[3]) ^ intoThird};
      let forward = {bySize(size, made, {w[4], w[5], made[127:64]}, from[127:0]),
                     bySize(size, made[63:0], made[63:0], made[127:64]), made[63:0]};

      let backward = {newest(0) ^ intoFirst, newest(1) ^ newest(0),
                      newest(2) ^ (p.third ? temp : newest(1)), newest(3) ^ newest(2), from[255:128]};

      return direction == Encrypt ? forward : backward;
   endmethod
endmodule

endpackage
