// The generator of the unrolled engines: every round in hardware, and a block a cycle.
//
// A loaded key is welcome at any time but during a wipe. It waits until the blocks in flight have
// left, and is then expanded; requests wait for both. Reset and `zeroize` both start a wipe, which
// flushes zeros through the keys and the rounds.
package Unrolled;

import ConfigReg :: *;
import Conveyor :: *;
import Engine :: *;
import KeyExpansion :: *;
import UnrolledConfig :: *;

export mkKeyedUnrolled, mkLoadedUnrolled, mkSteppedUnrolled;
export UnrolledConfig :: *;

module refuseIfImpossible#(Unrolled core, Keying keying)(Empty);
   if (core.keying != keying) errorM("PerBlock keying is built by mkKeyedUnrolled, and Loaded by mkLoadedUnrolled");
   if (unrolledProblem(core) matches tagged Valid .problem) errorM(problem);
endmodule

module [Module] mkKeyedUnrolled#(Unrolled core)(KeyedEngine);
   refuseIfImpossible(core, PerBlock);

   RWire#(Block) cipherKey <- mkRWire;
   (* hide *) let _keys <- mkKeyPipeline(core, validValue(cipherKey.wget));
   (* hide *) let _conveyor <- mkConveyor(core, _keys.keys);

   (* fire_when_enabled *)
   rule move_keys (_conveyor.moving);
      _keys.advance;
   endrule

   interface Put request;
      method Action put(KeyedBlock offered);
         cipherKey.wset(offered.key);
         _conveyor.request.put(Request { direction: Encrypt, data: offered.data });
      endmethod
   endinterface

   interface response = _conveyor.response;
endmodule

typedef enum { Wiping, Absent, Expanding, Ready } KeyStatus deriving (Bits, Eq);

module [Module] mkSteppedUnrolled#(KeyStep step, Unrolled core)(LoadedEngine#(keyWidth, 128)) provisos (Add#(keyWidth, unused, 256));
   refuseIfImpossible(core, Loaded);
   if (valueOf(keyWidth) != (core.keySizes == AllSizes ? 256 : 128))
      errorM("the engine's key width must be 256 for AllSizes, and 128 for Only128");

   (* hide *) let _holder <- mkKeyHolder(core, step);
   (* hide *) let _conveyor <- mkConveyor(core, _holder.keys);
   Reg#(KeyStatus) status <- mkConfigReg(Wiping);
   Reg#(Steps) done <- mkReg(0);

   RWire#(Key#(256)) newKey <- mkRWire;
   PulseWire zeroizing <- mkPulseWire;

   function Action enter(KeyStatus next) = action
      status <= next;
      done <= 0;
   endaction;

   function Action countTo(Integer steps, KeyStatus next) = action
      if (done == fromInteger(steps - 1)) enter(next);
      else done <= done + 1;
   endaction;

   (* fire_when_enabled *)
   rule begin_wipe (zeroizing);
      _conveyor.drop;
      enter(Wiping);
   endrule

   (* fire_when_enabled *)
   rule wipe (!zeroizing && status == Wiping);
      _holder.wipe;
      countTo(_holder.wipeSteps + latency(core), Absent);
   endrule

   (* fire_when_enabled *)
   rule load_key (!zeroizing &&& status != Wiping &&& newKey.wget matches tagged Valid .key);
      _holder.load(key);
      enter(core.keySizes == AllSizes && key.keySize == NoSize ? Absent : Expanding);
   endrule

   (* fire_when_enabled *)
   rule expand (!zeroizing && status == Expanding && !isValid(newKey.wget) && _conveyor.isEmpty);
      _holder.expand(done);
      countTo(_holder.steps, Ready);
   endrule

   interface Put key;
      method Action put(Key#(keyWidth) offered) if (status != Wiping);
         newKey.wset(Key { keySize: offered.keySize, blockSize: Bits128, value: {offered.value, 0} });
      endmethod
   endinterface

   interface Put request;
      method Action put(Request#(128) offered) if (status == Ready);
         _conveyor.request.put(offered);
      endmethod
   endinterface

   interface response = _conveyor.response;
   method zeroize = zeroizing.send;
endmodule

function Module#(LoadedEngine#(keyWidth, 128)) mkLoadedUnrolled(Unrolled core) provisos (Add#(keyWidth, unused, 256));
   return mkSteppedUnrolled(OneCycle, core);
endfunction

endpackage
