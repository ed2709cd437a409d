// Keeps the two lengths, and passes a key from the input module to the engine. The engine takes
// both lengths with its key, so setting either leaves the processor without one.
package KeyModule;

import Engine :: *;
import InputModule :: *;
import Pins :: *;
import Round :: *;

export RijndaelPins, KeyModule(..), mkKeyModule;

// The modules work at the engine's pins, where a valid does not wait for a ready as a call would.
typedef LoadedPins#(256, 256, 2, 2, 1, 1) RijndaelPins;

interface KeyModule;
   method Sizes lengths;
   method Action load;
   // The host has given a whole key, which the engine has yet to take.
   method Bool busy;
   method Bool loaded;
   // Both of these zeroize the engine. `clear` overrides whatever else happens in this cycle.
   method Action setLengths(Sizes wanted);
   method Action clear;
endinterface

typedef enum { Absent, Coming, Loaded } Stage deriving (Bits, Eq);

Sizes shortest = Sizes { key: Bits128, block: Bits128 };

module mkKeyModule#(InputModule source, RijndaelPins engine)(KeyModule);
   Reg#(Stage) stage[2] <- mkCReg(2, Absent);
   Reg#(Sizes) chosen[2] <- mkCReg(2, shortest);
   PulseWire wiping <- mkPulseWire;

   Bool offering = stage[0] == Coming && source.full;

   function Action restart(Integer port, Sizes wanted) = action
      stage[port] <= Absent;
      chosen[port] <= wanted;
      wiping.send;
   endaction;

   (* fire_when_enabled, no_implicit_conditions *)
   rule offer_key;
      engine.key_valid(offering);
      engine.key_data(source.value);
      engine.key_len(pack(chosen[0].key));
      engine.block_len(pack(chosen[0].block));
   endrule

   rule pass_key (offering && engine.key_ready);
      source.drop;
      stage[0] <= Loaded;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule wipe_engine;
      engine.zeroize(wiping);
   endrule

   method lengths = chosen[0];
   method Action load;
      source.receive(chosen[0].key);
      stage[0] <= Coming;
   endmethod
   method busy = offering;
   method loaded = stage[0] == Loaded;

   method setLengths = restart(0);
   method clear = restart(1, shortest);
endmodule

endpackage
