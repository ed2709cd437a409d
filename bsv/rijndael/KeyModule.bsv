// Keeps the two lengths, and passes a key from the input module to the engine. The engine takes
// both lengths with its key, so setting either leaves the processor without one.
package KeyModule;

import Engine :: *;
import InputModule :: *;
import Pins :: *;
import Round :: *;
import Sides :: *;

export RijndaelPins, KeyModule(..), mkKeyModuleOn, mkKeyModule;

typedef LoadedPins#(KeyWidth#(256), DataWidth#(256), HasKeyLen, HasBlockLen, HasDecrypt, HasOutReady) RijndaelPins;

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

module mkKeyModuleOn#(InputModule source, KeySide#(256) engine)(KeyModule);
   Reg#(Stage) stage[2] <- mkCReg(2, Absent);
   Reg#(Sizes) chosen[2] <- mkCReg(2, shortest);

   Bool offering = stage[0] == Coming && source.full;

   function Action restart(Integer port, Sizes wanted) = action
      stage[port] <= Absent;
      chosen[port] <= wanted;
      engine.zeroize;
   endaction;

   (* fire_when_enabled *)
   rule offer_key (offering);
      engine.key.offer(Key { keySize: chosen[0].key, blockSize: chosen[0].block, value: source.value });
   endrule

   rule pass_key (offering);
      engine.key.taken;
      source.drop;
      stage[0] <= Loaded;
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

// The same, on an engine that is a Verilog module of its own.
module mkKeyModule#(InputModule source, RijndaelPins engine)(KeyModule);
   let side <- mkKeySide(engine);
   (* hide *) let _keys <- mkKeyModuleOn(source, side);
   return _keys;
endmodule

endpackage
