// Guarded methods on an engine that is a Verilog module of its own, and so has only pins. Like the
// shell in Pins, these have no state. An engine has two sides, which different modules may use.
package Sides;

import Engine :: *;
import Pins :: *;

export Offer(..), KeySide(..), BlockSide(..), Results(..), mkKeySide, mkBlockSide;

// A Put in two halves. A call of `put` waits for a ready, which a valid may not do.
interface Offer#(type t);
   // Always ready. Offer the same beat in every cycle until it is taken.
   method Action offer(t beat);
   method Bool offered;
   // Ready in just the cycle in which the beat is taken, to guard what follows from that.
   method Action taken;
endinterface

interface KeySide#(numeric type keyWidth);
   interface Offer#(Key#(keyWidth)) key;
   method Action zeroize;
endinterface

interface BlockSide#(numeric type dataWidth);
   interface Offer#(Request#(dataWidth)) request;
   interface Get#(Bit#(dataWidth)) response;
   // What `response.get` would give, unguarded.
   method Bit#(dataWidth) result;
endinterface

typedef enum {
   Held,     // a result stays in the engine until `response.get` is called
   Unstalled // the engine never waits, so `response.get` must be called whenever it is ready
} Results deriving (Eq);

module mkOffer#(function Action drive(Bool valid, t beat), Bool ready)(Offer#(t)) provisos (Bits#(t, width));
   RWire#(t) given <- mkRWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule drive_pins;
      drive(isValid(given.wget), validValue(given.wget));
   endrule

   method offer = given.wset;
   method offered = isValid(given.wget);
   method Action taken if (isValid(given.wget) && ready) = noAction;
endmodule

// A value for an optional port, which may have no bits.
function Bit#(n) fitted(t value) provisos (Bits#(t, width));
   Bit#(TAdd#(n, width)) padded = zeroExtend(pack(value));
   return truncate(padded);
endfunction

module mkKeySide#(LoadedPins#(keyWidth, dataWidth, keyLen, blockLen, decrypt, outReady) pins)(KeySide#(keyWidth));
   function Action drive(Bool valid, Key#(keyWidth) beat) = action
      pins.key_valid(valid);
      pins.key_data(beat.value);
      pins.key_len(fitted(beat.keySize));
      pins.block_len(fitted(beat.blockSize));
   endaction;

   let keys <- mkOffer(drive, pins.key_ready);
   PulseWire wiping <- mkPulseWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule drive_zeroize;
      pins.zeroize(wiping);
   endrule

   interface key = keys;
   method zeroize = wiping.send;
endmodule

module mkBlockSide#(Results results, LoadedPins#(keyWidth, dataWidth, keyLen, blockLen, decrypt, HasOutReady) pins)
                   (BlockSide#(dataWidth));
   function Action drive(Bool valid, Request#(dataWidth) beat) = action
      pins.in_valid(valid);
      pins.in_data(beat.data);
      pins.in_decrypt(fitted(beat.direction));
   endaction;

   let requests <- mkOffer(drive, pins.in_ready);
   PulseWire leaving <- mkPulseWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule drive_ready;
      pins.out_ready(pack(results == Unstalled || leaving));
   endrule

   interface request = requests;

   interface Get response;
      method ActionValue#(Bit#(dataWidth)) get if (pins.out_valid);
         if (results == Held) leaving.send;
         return pins.out_data;
      endmethod
   endinterface

   method result = pins.out_data;
endmodule

endpackage
