// Runs the engine on the input module's block, into the output module.
//
// In feedback mode each result goes back in as the next block, in the cycle in which it appears,
// so the engine runs at its full rate with the pins still.
package CipherModule;

import ConfigReg :: *;
import Engine :: *;
import InputModule :: *;
import InstructionSet :: *;
import KeyModule :: *;
import OutputModule :: *;
import Sides :: *;

export CipherModule(..), mkCipherModuleOn, mkCipherModule;

// One row of NIST's Monte Carlo test for ECB.
Integer feedbackPasses = 1000;

interface CipherModule;
   // The input module must be full, and the output module empty.
   method Action start(Job job);
   method Bool busy;
   // Overrides whatever else happens in this cycle.
   method Action clear;
endinterface

typedef enum { Idle, Starting, Running } Stage deriving (Bits, Eq);

module mkCipherModuleOn#(InputModule source, BlockSide#(256) engine, OutputModule sink)(CipherModule);
   Reg#(Stage) stage[2] <- mkCReg(2, Idle);
   Reg#(Direction) direction <- mkConfigReg(Encrypt);
   // The passes that will follow the latest one.
   Reg#(UInt#(10)) repeats <- mkConfigReg(0);

   Bool starting = stage[0] == Starting;
   Bool repeating = stage[0] == Running && repeats != 0;
   Bool finishing = stage[0] == Running && repeats == 0;

   function Action offer(Bit#(256) block) = engine.request.offer(Request { direction: direction, data: block });

   Action collectResult = action
      let result <- engine.response.get;
      sink.result.put(result);
   endaction;

   (* fire_when_enabled *)
   rule offer_input (starting);
      offer(source.value);
   endrule

   (* fire_when_enabled *)
   rule first_pass (starting);
      engine.request.taken;
      source.drop;
      stage[0] <= Running;
   endrule

   (* fire_when_enabled *)
   rule collect (repeating);
      collectResult;
   endrule

   (* fire_when_enabled *)
   rule offer_result (repeating);
      offer(sink.latest);
   endrule

   (* fire_when_enabled *)
   rule next_pass (repeating);
      engine.request.taken;
      sink.drop;
      repeats <= repeats - 1;
   endrule

   (* fire_when_enabled *)
   rule finish (finishing);
      collectResult;
      stage[0] <= Idle;
   endrule

   method Action start(Job job) if (stage[0] == Idle);
      stage[0] <= Starting;
      direction <= job.direction;
      repeats <= job.feedback ? fromInteger(feedbackPasses - 1) : 0;
   endmethod

   method busy = stage[0] != Idle;
   method Action clear;
      stage[1] <= Idle;
   endmethod
endmodule

// The same, on an engine that is a Verilog module of its own. The output module has room for every result.
module mkCipherModule#(InputModule source, RijndaelPins engine, OutputModule sink)(CipherModule);
   let side <- mkBlockSide(Unstalled, engine);
   (* hide *) let _cipher <- mkCipherModuleOn(source, side, sink);
   return _cipher;
endmodule

endpackage
