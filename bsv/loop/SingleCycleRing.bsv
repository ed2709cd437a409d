// A ring of one level, tuned for throughput per gate of standard cells.
//
// The key schedule works a round ahead, so the round key comes from a register and hides in the
// XOR tree of MixColumns. From the S-boxes to the state there are then three XORs and one AND-OR.
//
// The state register cannot hold its value, which saves a third input on that AND-OR. A result that
// must wait moves into the key register, and the state is parked where its last round adds nothing.
package SingleCycleRing;

import Vector :: *;
import Engine :: *;
import Field :: *;
import Ring :: *;
import State :: *;
import SubUnits :: *;
import Unit :: *;

export mkSingleCycleRing;

(* always_ready *)
interface ShallowMixadd;
   (* prefix = "", result = "y" *) method Block add(Block x, Block key);
endinterface

// A byte of the result is X(a + b) + b + c + d + k. Five of its bits are regrouped around a + k,
// which the last round needs anyway, and the column's sum. That would take a fourth level in bits
// 1, 3 and 4, where X adds a bit of its own.
(* synthesize, no_default_clock, no_default_reset *)
module mkShallowMixadd(ShallowMixadd);
   function Word column(Word x, Word key);
      Vector#(4, Byte) s = split(x);
      Vector#(4, Byte) k = split(key);
      let pairs = zipWith(\^ , s, rotate(s));
      function Byte row(Integer r);
         let regrouped = (xtime(pairs[r]) ^ (s[r] ^ k[r])) ^ (pairs[0] ^ pairs[2]);
         let direct = xtime(pairs[r]) ^ ((s[mod(r + 1, 4)] ^ k[r]) ^ pairs[mod(r + 2, 4)]);
         return {regrouped[7:5], direct[4:3], regrouped[2], direct[1], regrouped[0]};
      endfunction
      Vector#(4, Byte) rows = genWith(row);
      return concatenate(rows);
   endfunction

   method Block add(Block x, Block key);
      Vector#(4, Word) columns = zipWith(column, split(x), split(key));
      return concatenate(columns);
   endmethod
endmodule

// The state that SubBytes turns into zeros.
Block parked = pack(Vector#(16, Byte)'(replicate(8'h52)));

function Block onlyIf(Bool wanted, Block value) = value & signExtend(pack(wanted));

module [Module] mkSingleCycleRing#(Gate gate)(Ring);
   Reg#(Block) state <- mkRegU;
   Reg#(Block) key <- mkRegU;
   let sub <- mkSubBytesFast;
   let mix <- mkShallowMixadd;
   let subWord <- mkSubWordFast;
   PulseWire moving <- mkPulseWire;

   let shifted = shiftRows(sub.apply(state));

   function Block nextKey(Byte constant, Block old);
      Vector#(4, Word) w = split(old);
      let first = (w[0] ^ {constant, 24'b0}) ^ rotWord(subWord.apply(w[3]));
      let third = first ^ (w[1] ^ w[2]);
      return {first, first ^ w[1], third, third ^ w[3]};
   endfunction

   // Only a block in its last lap can stall this ring, so `again` implies a move.
   (* fire_when_enabled, no_implicit_conditions *)
   rule turn;
      let fresh = gate.offered.data ^ gate.offered.key;
      state <= parked ^ (onlyIf(gate.again, parked ^ mix.add(shifted, key))
                         | onlyIf(moving && !gate.again, parked ^ fresh));
      key <= moving ? nextKey(gate.roundConstant, gate.again ? key : gate.offered.key) : shifted ^ key;
   endrule

   method move = moving.send;
   method result = shifted ^ key;
endmodule

endpackage
