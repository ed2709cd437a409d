// Kuo's chip (Fig. 1): a main controller that decodes instructions for the input, key, cipher and
// output modules. docs/rijndael.md has the protocol.
//
// An instruction is fetched, judged and then carried out or refused. It is acknowledged only once
// `error` shows its verdict, so the host can read the flag as bundled data.
package Processor;

import CipherModule :: *;
import Engine :: *;
import FourPhase :: *;
import InputModule :: *;
import InstructionSet :: *;
import KeyModule :: *;
import OutputModule :: *;
import Round :: *;

export RijndaelPins, ProcessorPins(..), mkProcessor;

(* always_enabled *)
interface ProcessorPins;
   (* prefix = "" *) method Action op(Opcode op);
   (* prefix = "" *) method Action op_req(Bool op_req);
   method Bool op_ack;
   method Bool error;

   (* prefix = "" *) method Action in_data(Halfword in_data);
   (* prefix = "" *) method Action in_req(Bool in_req);
   method Bool in_ack;

   method Halfword out_data;
   (* prefix = "" *) method Action out_req(Bool out_req);
   method Bool out_ack;
endinterface

// Both rules empty the input module, which never holds a key and a block at once.
(* descending_urgency = "cipher.first_pass, keys.pass_key" *)
module mkProcessor#(RijndaelPins engine)(ProcessorPins);
   InputModule inputs <- mkInputModule;
   OutputModule outputs <- mkOutputModule;
   KeyModule keys <- mkKeyModule(inputs, engine);
   CipherModule cipher <- mkCipherModule(inputs, engine, outputs);

   FourPhase host <- mkFourPhase;
   Wire#(Opcode) offered <- mkBypassWire;
   Reg#(Opcode) opcode <- mkReg(0);
   Reg#(Bool) fetched <- mkReg(False);
   Reg#(Bool) refused <- mkReg(False);

   Instruction instruction = decode(opcode);
   Bool isReset = instruction matches tagged ResetAll ? True : False;

   // No instruction in order can lose a block or a result, or cut a transfer short.
   Bool inOrder = case (instruction) matches
      tagged ResetAll: True;
      tagged SetKeyLength .*: (inputs.empty && outputs.empty);
      tagged SetBlockLength .*: (inputs.empty && outputs.empty);
      tagged InputKey: inputs.empty;
      tagged InputData: (inputs.empty && keys.loaded);
      tagged Cipher .*: (inputs.full && outputs.empty);
      tagged OutputData: outputs.full;
      tagged Undefined: False;
   endcase;

   // All but Reset wait for work that ends by itself, so that no verdict depends on its timing.
   Bool due = fetched && (isReset || !keys.busy && !cipher.busy);
   Bool accepted = due && !isReset && inOrder && !refused;

   Action retire = action
      fetched <= False;
      host.acknowledge;
   endaction;

   (* fire_when_enabled *)
   rule fetch (host.requested && !fetched);
      opcode <= offered;
      fetched <= True;
   endrule

   (* fire_when_enabled *)
   rule judge (due && refused == inOrder);
      refused <= !inOrder;
   endrule

   (* fire_when_enabled *)
   rule refuse (due && !inOrder && refused);
      retire;
   endrule

   (* fire_when_enabled *)
   rule reset_all (fetched && isReset && !refused);
      inputs.clear;
      outputs.clear;
      cipher.clear;
      keys.clear;
      retire;
   endrule

   (* fire_when_enabled *)
   rule set_key_length (instruction matches tagged SetKeyLength .size &&& accepted);
      keys.setLengths(Sizes { key: size, block: keys.lengths.block });
      retire;
   endrule

   (* fire_when_enabled *)
   rule set_block_length (instruction matches tagged SetBlockLength .size &&& accepted);
      keys.setLengths(Sizes { key: keys.lengths.key, block: size });
      retire;
   endrule

   (* fire_when_enabled *)
   rule input_key (instruction matches tagged InputKey &&& accepted);
      keys.load;
      retire;
   endrule

   (* fire_when_enabled *)
   rule input_data (instruction matches tagged InputData &&& accepted);
      inputs.receive(keys.lengths.block);
      retire;
   endrule

   (* fire_when_enabled *)
   rule run_cipher (instruction matches tagged Cipher .job &&& accepted);
      cipher.start(job);
      retire;
   endrule

   (* fire_when_enabled *)
   rule output_data (instruction matches tagged OutputData &&& accepted);
      outputs.send(keys.lengths.block);
      retire;
   endrule

   method op = offered._write;
   method op_req = host.wires.req;
   method op_ack = host.wires.ack;
   method error = refused;

   method in_data = inputs.data;
   method in_req = inputs.wires.req;
   method in_ack = inputs.wires.ack;

   method out_data = outputs.data;
   method out_req = outputs.wires.req;
   method out_ack = outputs.wires.ack;
endmodule

endpackage
