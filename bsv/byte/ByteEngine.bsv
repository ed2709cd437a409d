// The byte generator: AES-128 a byte at a time on one S-box, for least area.
//
//    request ─► column ring ─► (+) ─► ShiftRows' rings ─► S-box ─► (+) ─► column ring
//               MixColumns     key                                 key, if it goes both ways
//
// No byte of state or key ever stands still. To wait, every ring turns in place for four cycles, so a
// request that comes late may be refused for three. A response has no such gaps: its bytes are read from
// a ring, at a tap that follows the one on offer. One block is in the engine at a time.
package ByteEngine;

import ConfigReg :: *;
import Vector :: *;
import ByteKeys :: *;
import ByteMix :: *;
import BytePasses :: *;
import ByteRing :: *;
import ByteRows :: *;
import Engine :: *;
import SubUnits :: *;
import Unit :: *;

export Ways(..), KeyedByte(..), ByteEngine, mkByteEngine;

// One of a block's sixteen beats, byte 0 first. The key is the cipher key in either direction.
typedef struct {
   Direction direction;
   Byte key;
   Byte data;
} KeyedByte deriving (Bits);

typedef Server#(KeyedByte, Byte) ByteEngine;

// The units have a direction only if the engine needs one.
module [Module] mkSbox#(Ways ways)(function Byte f(Direction direction, Byte x));
   if (ways == BothWays) begin
      (* hide *) let _unit <- mkSharedSboxSmall;
      return _unit.apply;
   end
   else begin
      (* hide *) let _unit <- mkSboxSmall;
      return constFn(_unit.apply);
   end
endmodule

module [Module] mkMix#(Ways ways, Bool wanted, Direction direction)(function Word f(Word x));
   if (ways == BothWays) begin
      (* hide *) let _unit <- mkOptionalSharedMix;
      return _unit.apply(wanted, direction);
   end
   else begin
      (* hide *) let _unit <- mkOptionalMix;
      return _unit.apply(wanted);
   end
endmodule

module [Module] mkByteEngine#(Ways ways)(ByteEngine);
   Bool twoWay = ways == BothWays;

   (* hide *) Passes _now <- mkPasses(ways);
   let pass = _now.pass;
   ByteKeys keys <- mkByteKeys(ways, _now);
   let sbox <- mkSbox(ways);
   PulseWire mixing <- mkPulseWire;
   let mix <- mkMix(ways, mixing, pass.direction);
   ByteRing column <- mkRingThrough(mix, 2);
   // Where in its ring the byte on offer is.
   Reg#(UInt#(2)) tap <- mkConfigReg(0);

   RWire#(KeyedByte) entering <- mkRWire;
   PulseWire taken <- mkPulseWire;

   // Encryption adds the key after MixColumns, as bytes leave the column ring. Decryption adds it before,
   // as they enter. An engine that has that adder also uses it in the last round of an encryption.
   Byte keyAfter = onlyIf(pass.direction == Encrypt, keys.previous);
   Byte keyBefore = onlyIf(twoWay && (pass.returning || pass.atLastKey), keys.current);

   UInt#(2) rotation = pass.expanding || (!twoWay && pass.draining) ? 0 : pass.returning ? 0 - _now.row : _now.row;
   ByteRows rows <- mkByteRows(column.head ^ keyAfter, placeInQueue(rotation, _now.column));

   Byte substituted = sbox(pass.returning && !_now.steppingKey ? Decrypt : Encrypt,
                           rows.leaving(!_now.steppingKey) | onlyIf(_now.steppingKey, keys.rotated));

   // The result is read from the first ring past its last key addition, from when byte 0 is at the head.
   let results = twoWay ? column.bytes : rows.newest;
   UInt#(2) firstColumn = twoWay ? 1 : 2;
   Bool offering = pass.draining || (pass.last && _now.column >= firstColumn);

   // The bytes do not advance if that would push the one on offer out of its ring.
   Bool advances = pass.loading ? isValid(entering.wget) : _now.mayAdvance && (!offering || taken || tap != 0);

   (* fire_when_enabled, no_implicit_conditions *)
   rule step_key (_now.steppingKey);
      keys.step(substituted);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule advance (advances);
      let beat = validValue(entering.wget);
      Byte computed = pass.expanding ? rows.front : substituted;
      if (pass.loading) column.take(0, beat.data);
      else column.take(1, computed ^ keyBefore);
      if (_now.row == 3 && !pass.loading && !pass.expanding && !pass.last) mixing.send;
      rows.advance;
      keys.advance(beat.key);
      _now.advance;
   endrule

   // A byte that is taken has its successor move into its place. One that is not moves on, and the tap with it.
   (* fire_when_enabled, no_implicit_conditions *)
   rule follow_result (offering);
      if (!taken) tap <= tap - 1;
      else if (pass.draining && _now.column == firstColumn - 1 && tap == 3 - _now.tick) begin
         tap <= 0;
         _now.restart;
      end
   endrule

   interface Put request;
      method Action put(KeyedByte beat) if (pass.loading && _now.mayAdvance);
         entering.wset(beat);
         _now.setDirection(beat.direction);
      endmethod
   endinterface

   interface Get response;
      method ActionValue#(Byte) get if (offering);
         taken.send;
         return chosenIf(offering, tap, results);
      endmethod
   endinterface
endmodule

endpackage
