// MixColumns that can be left out, as a sum onto the column. Gating what is added takes fewer gates than
// a multiplexer on each bit of the result.
package ByteMix;

import Vector :: *;
import ByteRing :: *;
import Engine :: *;
import Field :: *;
import State :: *;

export OptionalMix(..), OptionalSharedMix(..), mkOptionalMix, mkOptionalSharedMix;

(* always_ready *)
interface OptionalMix;
   (* prefix = "", result = "y" *) method Word apply(Bool wanted, Word x);
endinterface

(* always_ready *)
interface OptionalSharedMix;
   (* prefix = "", result = "y" *) method Word apply(Bool wanted, Direction inverse, Word x);
endinterface

// With t = a + b + c + d, MixColumns adds t + 2(a + b) to a, and its inverse 4(a + c) + 8t as well.
// Either way, two rows further down it adds the same and 2t.
function Word mixedIf(Bool wanted, Direction direction, Word column);
   Vector#(4, Byte) s = split(column);
   function Byte pair(Integer r) = s[r] ^ s[r + 1];
   let all = onlyIf(wanted, pair(0) ^ pair(2));
   function Byte added(Integer r);
      let forInverse = onlyIf(wanted && direction == Decrypt, (s[r] ^ s[r + 2]) ^ xtime(all));
      return all ^ xtime(onlyIf(wanted, pair(r)) ^ xtime(forInverse));
   endfunction
   return column ^ {added(0), added(1), added(0) ^ xtime(all), added(1) ^ xtime(all)};
endfunction

(* synthesize, no_default_clock, no_default_reset *)
module mkOptionalMix(OptionalMix);
   method apply(wanted, x) = mixedIf(wanted, Encrypt, x);
endmodule

(* synthesize, no_default_clock, no_default_reset *)
module mkOptionalSharedMix(OptionalSharedMix);
   method apply = mixedIf;
endmodule

endpackage
