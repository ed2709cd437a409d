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
import Pins :: *;

export CipherModule(..), mkCipherModule;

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

module mkCipherModule#(InputModule source, RijndaelPins engine, OutputModule sink)(CipherModule);
   Reg#(Stage) stage[2] <- mkCReg(2, Idle);
   Reg#(Direction) direction <- mkConfigReg(Encrypt);
   // The passes that will follow the latest one.
   Reg#(UInt#(10)) repeats <- mkConfigReg(0);

   RWire#(Bit#(256)) offered <- mkRWire;

   Bool starting = stage[0] == Starting;
   Bool repeating = stage[0] == Running && repeats != 0;
   Bool finishing = stage[0] == Running && repeats == 0;

   (* fire_when_enabled *)
   rule offer_input (starting);
      offered.wset(source.value);
   endrule

   (* fire_when_enabled *)
   rule first_pass (starting && engine.in_ready);
      source.drop;
      stage[0] <= Running;
   endrule

   (* fire_when_enabled *)
   rule collect (repeating && engine.out_valid);
      sink.result.put(engine.out_data);
   endrule

   (* fire_when_enabled *)
   rule offer_result (repeating);
      offered.wset(sink.latest);
   endrule

   (* fire_when_enabled *)
   rule next_pass (repeating && engine.in_ready);
      sink.drop;
      repeats <= repeats - 1;
   endrule

   (* fire_when_enabled *)
   rule finish (finishing && engine.out_valid);
      sink.result.put(engine.out_data);
      stage[0] <= Idle;
   endrule

   // The output module has room for every result.
   (* fire_when_enabled, no_implicit_conditions *)
   rule never_stall;
      engine.out_ready(1);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule drive_block;
      engine.in_valid(isValid(offered.wget));
      engine.in_data(validValue(offered.wget));
      engine.in_decrypt(pack(direction));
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

endpackage
