// One round of the Cipher or the Inverse Cipher on a 128-bit state. The S-boxes are shared.
// MixColumns and its inverse are not: apart, they take three XOR levels off the longest path.
package RoundDatapath;

import Engine :: *;
import MixUnits :: *;
import Round :: *;
import State :: *;
import SubUnits :: *;
import Unit :: *;

export mkRoundDatapath;

module [Module] mkRoundDatapath(Datapath#(128));
   let subBytes <- mkSharedSubBytesFast;
   let mix <- mkMixColumns;
   let invMix <- mkInvMixColumns;

   method RoundResult#(128) round(Sizes sizes, Direction direction, Block state, Block roundKey);
      let shifted = subBytes.apply(direction, direction == Encrypt ? shiftRows(state) : invShiftRows(state));
      let keyed = shifted ^ roundKey;
      return RoundResult { inner: direction == Encrypt ? mix.apply(shifted) ^ roundKey : invMix.apply(keyed),
                           last: keyed };
   endmethod
endmodule

endpackage
