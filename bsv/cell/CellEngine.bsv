// Mangard's cell array as an engine: a data unit, a key unit, and the sequencer of both.
//
// Blocks and keys move as 32-bit beats, first word first. A block takes 4 + 6 Nr cycles with four
// S-boxes and 4 + 3 Nr with sixteen, if its result leaves while the next block enters. Whether a
// request is ready depends on the calls of `key.put`, `response.get` and `select` in that cycle.
//
// `stores` is the number of key stores:
//   1   holds the cipher key or the last round key. When a block's first beat asks for the other
//       direction, its second waits while the schedule is run through.
//   2   hold both; the schedule is run through once, when the key is loaded.
//   2s  hold both for each of s slots.
package CellEngine;

import Vector :: *;
import DataUnit :: *;
import Engine :: *;
import KeyUnit :: *;
import Moment :: *;
import Wiped :: *;

export Sboxes(..), KeyChoice(..), KeySizes, CellConfig(..), Slot, Occupancy(..);
export CellEngine(..), mkCellEngine, movingColumns;

typedef struct {
   Sboxes sboxes;
   KeySizes keySizes;
} CellConfig;

typedef UInt#(TLog#(TDiv#(stores, 2))) Slot#(numeric type stores);

// What is in the engine, for a chaining unit or a register block around it.
typedef struct {
   Bool wiping;          // the first cycle after reset or `zeroize`
   Bool hasKey;          // in the selected slot
   Bool keyBegun;
   UInt#(2) columnsIn;   // of a block that has begun
   Bool computing;
   UInt#(3) columnsOut;  // of a result, still to be taken
} Occupancy deriving (Bits);

interface CellEngine#(numeric type stores);
   (* prefix = "" *) interface LoadedEngine#(32, 32) engine;

   // The slot of a key or a block that begins in this cycle; 0 if not called.
   (* always_ready *) method Action select(Slot#(stores) slot);
   (* always_ready *) method Occupancy occupancy;

   // What `response.get` would give, unguarded: while `columnsOut` is 0, this is a round state.
   (* always_ready *) method Word leftColumn;
endinterface

// A result leaves on the left as a block enters on the right, and each moves at its own pace.
function Vector#(4, Bool) movingColumns(UInt#(3) columnsOut, Bool leaves, Bool enters);
   function Bool moves(Integer c) = fromInteger(c) < columnsOut ? leaves : enters;
   return genWith(moves);
endfunction

typedef enum {
   Ready,     // columns shift in and out
   Keying,    // a key has begun
   Running,   // the rounds of a block
   Turning,   // the rounds of the key unit alone, to the other end of the schedule
   Fetching,  // before Turning: the generator takes the stored key
   Storing,   // a store takes the generator's key
   Wiping,    // the cells and the generator are cleared
   Erasing    // and then the stores and the S-boxes, from them
} Activity deriving (Bits, Eq);

module [Module] mkCellEngine#(CellConfig chosen)(CellEngine#(stores));
   if (valueOf(stores) != 2 ** log2(valueOf(stores))) errorM("the number of key stores must be a power of two");
   Bool oneStore = valueOf(stores) == 1;
   Phase mixPhase = fromInteger(lastPhase(chosen.sboxes));

   DataUnit data <- chosen.sboxes == FourSboxes ? mkStandardDataUnit : mkFastDataUnit;
   KeyUnit#(stores) keys <- mkKeyUnit(chosen.sboxes, chosen.keySizes);

   RWire#(Key#(32)) keyBeat <- mkRWire;
   RWire#(Request#(32)) column <- mkRWire;
   Wire#(Slot#(stores)) selected <- mkDWire(0);
   PulseWire taken <- mkPulseWire;
   PulseWire zeroized <- mkPulseWire;

   Reg#(Activity) activity <- mkWipedRegTo(zeroized, Wiping);
   Reg#(Round) round <- mkWipedRegTo(zeroized, 0);
   Reg#(Phase) phase <- mkWipedRegTo(zeroized, mixPhase);
   Reg#(UInt#(3)) beats <- mkWipedRegTo(zeroized, 0);  // of the key or the block that has begun
   Reg#(UInt#(3)) columnsOut <- mkWipedRegTo(zeroized, 0);
   // The way in which the generator runs, and so the end of the schedule that it starts from.
   Reg#(Direction) facing <- mkWipedRegTo(zeroized, Encrypt);
   Reg#(Slot#(stores)) current <- mkWipedRegTo(zeroized, 0);
   Vector#(TDiv#(stores, 2), Reg#(Bool)) loaded <- replicateM(mkWipedRegTo(zeroized, False));
   Vector#(TDiv#(stores, 2), Reg#(Size)) sizes <- replicateM(mkWipedRegTo(zeroized, Bits128));

   function Size supported(Size size) = chosen.keySizes == Only128 ? Bits128 : size;

   function UInt#(3) nextBeat(Bool last) =
      last ? 0 : chosen.keySizes == Only128 ? unpack({1'b0, pack(beats)[1:0] + 1}) : beats + 1;

   Slot#(stores) slot = beats == 0 ? selected : current;
   // The store of that slot and that end. A single store serves either end.
   let slotAndEnd = {pack(current), pack(facing)};
   UInt#(TLog#(stores)) store = oneStore ? 0 : unpack(slotAndEnd[log2(valueOf(stores)) - 1 : 0]);
   Moment now = Moment { size: supported(sizes[current]), direction: facing, round: round, phase: phase };
   Bool finalRound = round == lastRound(now.size);
   Bool ends = finalRound && phase == mixPhase;
   Bool blockBegun = beats != 0 && activity != Keying;
   Bool wantsKey = activity == Keying || activity == Ready && beats == 0;
   Bool wantsColumn = activity == Ready && !isValid(keyBeat.wget);

   Action tick = action
      phase <= ends ? mixPhase : phase == mixPhase ? 0 : phase + 1;
      if (phase == mixPhase) round <= ends ? 0 : round + 1;
   endaction;

   (* fire_when_enabled *)
   rule clear_units (activity == Wiping);
      data.clear;
      keys.clear;
      activity <= Erasing;
   endrule

   (* fire_when_enabled *)
   rule erase_stores (activity == Erasing);
      keys.save(replicate(True));
      activity <= Ready;
   endrule

   (* fire_when_enabled *)
   rule take_key_word (keyBeat.wget matches tagged Valid .beat &&& wantsKey);
      let size = supported(beat.keySize);
      Bool whole = size != NoSize && beats == lastKeyWord(size);
      keys.shiftIn(size, beat.value);
      beats <= nextBeat(whole || size == NoSize);
      facing <= Encrypt;
      current <= slot;
      sizes[slot] <= size;
      loaded[slot] <= whole;
      activity <= whole ? Storing : size == NoSize ? Ready : Keying;
   endrule

   (* fire_when_enabled *)
   rule store_key (activity == Storing);
      function Bool isTarget(Integer s) = store == fromInteger(s);
      keys.save(genWith(isTarget));
      activity <= !oneStore && facing == Encrypt ? Turning : Ready;
   endrule

   (* fire_when_enabled *)
   rule fetch_key (activity == Fetching || activity == Ready && beats != 0);
      keys.fetch(store);
   endrule

   (* fire_when_enabled *)
   rule begin_turn (activity == Fetching);
      activity <= Turning;
   endrule

   (* fire_when_enabled *)
   rule turn (activity == Turning);
      tick;
      if (ends) begin
         facing <= facing == Encrypt ? Decrypt : Encrypt;
         activity <= Storing;
      end
   endrule

   // Before a block, `now` is the last phase of round 0: so its first SubWord comes like any other.
   (* fire_when_enabled *)
   rule lend_sboxes;
      data.offer(keys.toSubstitute(now));
   endrule

   (* fire_when_enabled *)
   rule expand_key (activity == Running || activity == Turning);
      keys.step(now, data.substituted);
   endrule

   (* fire_when_enabled *)
   rule shift_columns;
      data.shiftLeft(movingColumns(columnsOut, taken, isValid(column.wget)), validValue(column.wget).data);
   endrule

   (* fire_when_enabled *)
   rule take_column (column.wget matches tagged Valid .beat &&& wantsColumn);
      beats <= nextBeat(beats == 3);
      current <= slot;
      if (beats == 3) begin
         data.addKey(keys.roundKey);
         tick;
         activity <= Running;
      end else if (beats == 0 && beat.direction != facing) begin
         if (oneStore) activity <= Fetching;
         else facing <= beat.direction;
      end
   endrule

   // The Cipher adds the key after mixing. The Inverse Cipher adds it before, as the last bytes
   // come back from the S-boxes.
   (* fire_when_enabled *)
   rule compute (activity == Running);
      if (phase != mixPhase) data.substitute(facing, phase);
      else if (!finalRound) data.mix(facing);
      if (phase == (facing == Encrypt ? mixPhase : mixPhase - 1)) data.addKey(keys.roundKey);
      tick;
      if (ends) begin
         columnsOut <= 4;
         activity <= Ready;
      end
   endrule

   (* fire_when_enabled *)
   rule give_column (taken && activity != Running);
      columnsOut <= columnsOut - 1;
   endrule

   interface LoadedEngine engine;
      interface Put key;
         method Action put(Key#(32) beat) if (wantsKey) = keyBeat.wset(beat);
      endinterface

      interface Put request;
         method Action put(Request#(32) beat) if (wantsColumn && loaded[slot] && (beats + columnsOut != 4 || taken));
            column.wset(beat);
         endmethod
      endinterface

      interface Get response;
         method ActionValue#(Word) get if (columnsOut != 0);
            taken.send;
            return data.leftColumn;
         endmethod
      endinterface

      method zeroize = zeroized.send;
   endinterface

   method select = selected._write;
   method leftColumn = data.leftColumn;

   method occupancy = Occupancy {
      wiping: activity == Wiping,
      hasKey: loaded[slot],
      keyBegun: activity == Keying,
      columnsIn: blockBegun ? truncate(beats) : 0,
      computing: activity == Running,
      columnsOut: columnsOut
   };
endmodule

endpackage
