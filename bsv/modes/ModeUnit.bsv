// ECB, CBC, CFB128, OFB and CTR around any engine with 128-bit blocks and a loaded key.
//
// A beat rests in the entry register until the engine takes it. Its mask and framing then wait in a
// queue beside the engine, and meet its result. A fed-back chaining value goes straight on into the
// next block, so no mode adds a cycle: those that feed back take the engine's latency for a block,
// and the others run at the engine's rate.
package ModeUnit;

import ConfigReg :: *;
import Vector :: *;
import Chaining :: *;
import Engine :: *;
import Pins :: *;
import Sides :: *;
import Wiped :: *;

export EnginePins, Capacity(..), ModeUnit(..), mkModeUnitOn, mkModeUnit;
export Chaining :: *;

typedef LoadedPins#(KeyWidth#(256), DataWidth#(128), HasKeyLen, NoBlockLen, HasDecrypt, HasOutReady) EnginePins;

// How many blocks an engine holds at full rate, written Capacity#(1)'(Blocks).
typedef union tagged { void Blocks; } Capacity#(numeric type n);

interface ModeUnit;
   // Ready whether or not there is a key; a result comes once there is.
   interface Put#(Beat) request;
   interface Get#(Beat) response;

   // The guard of `request`. It depends on whether `response` is called, and on no other call.
   method Bool hasRoom;

   // How many beats are inside. Only with none can the operation and the chaining value be set.
   method UInt#(6) held;
   method Action setOperation(Operation operation);
   method Action setChain(Block iv);
   method Operation operation;
   method Block chain;
endinterface

// A key that `keys` offers goes to the engine ahead of any beat still in the entry register. `wipe`
// zeroizes the engine, and all but the operation here.
module mkModeUnitOn#(Capacity#(n) blocks, KeySide#(256) keying, BlockSide#(128) engine, Get#(Key#(256)) keys, Bool wipe)
                    (ModeUnit);
   Integer capacity = valueOf(n);
   if (capacity < 1 || capacity > 62) errorM("mkModeUnit: the capacity must be from 1 to 62");

   Reg#(Operation) current <- mkConfigReg(Operation { mode: Ecb, direction: Encrypt });
   Reg#(Block) chaining <- mkWipedReg(wipe);
   Reg#(Beat) entry <- mkWipedReg(wipe);
   Reg#(Bool) entered <- mkWipedReg(wipe);

   // For each block in the engine, newest first: its framing, with its mask as the data.
   Reg#(Vector#(n, Beat)) masks <- mkWipedReg(wipe);
   Reg#(UInt#(6)) inFlight <- mkWipedReg(wipe);

   RWire#(Beat) arriving <- mkRWire;
   RWire#(Block) newChain <- mkRWire;
   PulseWire starting <- mkPulseWire;
   PulseWire leaving <- mkPulseWire;

   Beat oldest = masks[0];
   for (Integer i = 1; i < capacity; i = i + 1)
      if (inFlight == fromInteger(i + 1)) oldest = masks[i];
   Beat result = oldest;
   result.data = keptBytes(oldest.keep, engine.result ^ oldest.data);

   Bool serial = feedsBack(current);
   Block forwarded = serial && leaving && oldest.keep != 0 ? fedBack(current, oldest.data, result.data) : chaining;
   Request#(128) next = cipherInput(current, forwarded, entry.data);

   UInt#(6) staying = leaving ? inFlight - 1 : inFlight;
   Bool mayStart = serial ? staying == 0 : staying != fromInteger(capacity);
   Bool entryFree = !entered || starting;
   Bool isEmpty = !entered && inFlight == 0;

   (* fire_when_enabled *)
   rule offer_key;
      keying.key.offer(peekGet(keys));
   endrule

   (* fire_when_enabled *)
   rule load_key;
      keying.key.taken;
      let loaded <- keys.get;
   endrule

   (* fire_when_enabled *)
   rule wipe_engine (wipe);
      keying.zeroize;
   endrule

   (* fire_when_enabled *)
   rule offer_block (entered && mayStart && !keying.key.offered);
      engine.request.offer(next);
   endrule

   (* fire_when_enabled *)
   rule start_block;
      engine.request.taken;
      Beat mask = entry;
      mask.data = outputMask(current, chaining, entry.data);
      masks <= shiftInAt0(masks, mask);
      starting.send;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule advance;
      inFlight <= starting ? staying + 1 : staying;
      entered <= isValid(arriving.wget) || entered && !starting;
      if (arriving.wget matches tagged Valid .beat) entry <= beat;
   endrule

   // An empty beat leaves the chaining value alone.
   (* fire_when_enabled, no_implicit_conditions *)
   rule carry_chain;
      if (newChain.wget matches tagged Valid .iv) chaining <= iv;
      else if (starting && !serial && entry.keep != 0) chaining <= fedForward(current, chaining, entry.data);
      else chaining <= forwarded;
   endrule

   interface Put request;
      method Action put(Beat beat) if (entryFree);
         arriving.wset(vetted(current.mode, beat));
      endmethod
   endinterface

   interface Get response;
      method ActionValue#(Beat) get;
         let ciphered <- engine.response.get;
         leaving.send;
         return result;
      endmethod
   endinterface

   method hasRoom = entryFree;
   method held = entered ? inFlight + 1 : inFlight;
   method Action setOperation(Operation wanted) if (isEmpty);
      current <= wanted;
   endmethod
   method Action setChain(Block iv) if (isEmpty) = newChain.wset(iv);
   method operation = current;
   method chain = chaining;
endmodule

// The same, around an engine that is a Verilog module of its own.
module mkModeUnit#(Capacity#(n) blocks, EnginePins engine, Get#(Key#(256)) keys, Bool wipe)(ModeUnit);
   let keySide <- mkKeySide(engine);
   let blockSide <- mkBlockSide(Held, engine);
   (* hide *) let _unit <- mkModeUnitOn(blocks, keySide, blockSide, keys, wipe);
   return _unit;
endmodule

endpackage
