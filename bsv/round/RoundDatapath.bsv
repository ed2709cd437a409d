// One round of the Cipher or the Inverse Cipher on a 128-bit state. The S-boxes are shared.
// MixColumns and its inverse are not: apart, they take three XOR levels off the longest path.
// The state is kept with its rows already shifted, which makes that choice of direction mere wiring.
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

   method Block enter(Sizes sizes, Direction direction, Block block);
      return direction == Encrypt ? shiftRows(block) : invShiftRows(block);
   endmethod

   method RoundResult#(128) round(Sizes sizes, Direction direction, Block state, Block roundKey);
      let substituted = subBytes.apply(direction, state);
      let keyed = substituted ^ roundKey;
      let inner = direction == Encrypt ? shiftRows(mix.apply(substituted) ^ roundKey) : invShiftRows(invMix.apply(keyed));
      return RoundResult { inner: inner, last: keyed };
   endmethod
endmodule

endpackage
