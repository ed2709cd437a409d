// The suite on APB4. Words go straight into the entry register, and a result waits in a register of
// its own, so one beat can be written while another is worked on or is read.
package ApbSuite;

import Vector :: *;
import Apb :: *;
import ApbPeripheral :: *;
import Chaining :: *;
import Datapath :: *;
import Decoder :: *;
import Engine :: *;
import Loader :: *;
import Message :: *;
import ModeUnit :: *;
import RegisterMap :: *;
import Sequencer :: *;
import State :: *;
import Suite :: *;
import Target :: *;
import Wiped :: *;

export DmaPins(..), ApbSuitePins(..), mkApbSuite;

(* always_enabled *)
interface DmaPins;
   method Bool in_req;
   method Bool out_req;
endinterface

interface ApbSuitePins;
   (* prefix = "" *) interface ApbPeripheralPins peripheral;
   interface DmaPins dma;
endinterface

// Results that can be owed before a beat is refused.
Integer depth = 2;

module mkDataRegisters#(SuiteParts parts)(FrontEnd#(DmaPins));
   let {bus, words, sequencer} = tuple3(parts.bus, parts.words, parts.sequencer);

   PulseWire submitted <- mkPulseWire;
   Reg#(Shape) announced <- mkWipedRegTo(parts.wipe || parts.aborting || submitted, Shape { bytes: 16, gapped: False, last: False });

   Reg#(Result) result <- mkWipedReg(parts.wipe);
   Reg#(Bool) readable <- mkWipedReg(parts.wipe);
   Reg#(UInt#(2)) wordsRead <- mkWipedReg(parts.wipe);
   PulseWire collected <- mkPulseWire;
   PulseWire finished <- mkPulseWire;

   // What the entry register's beat will owe is not known yet, so an access waits until that has
   // moved on. It cannot while two results are owed, and then the answer is already certain.
   Bool full = readable && parts.path.owesResult;
   Bool mayBegin = parts.prepared && !full;
   Bool writing = parts.allowed && writes(bus.access, DataIn);
   Bool reading = parts.allowed && reads(bus.access, DataOut);

   (* fire_when_enabled *)
   rule write_word (writing && (words.open == BlockWords || mayBegin && sequencer.isVacant));
      Vector#(4, Word) spread = replicate(parts.ordered(bus.access.data));
      sequencer.fill('hf000 >> {pack(words.count)[1:0], 2'b0}, keepOf(announced.bytes), pack(spread));
      words.add(BlockWords, words.count == 3);
      if (words.count == 3) begin
         sequencer.submit(announced);
         submitted.send;
      end
      bus.answer(accepted);
   endrule

   (* fire_when_enabled *)
   rule await_room (writing && words.open != BlockWords && mayBegin && !sequencer.isVacant);
      bus.answer(waiting);
   endrule

   (* fire_when_enabled *)
   rule announce_last (parts.allowed && bus.access.write && bus.access.address == addressOf(Last)
                       && words.open != BlockWords && bus.access.data[4:0] <= 16);
      announced <= Shape { bytes: unpack(bus.access.data[4:0]), gapped: False, last: True };
      bus.answer(accepted);
   endrule

   (* fire_when_enabled *)
   rule collect (!readable);
      let given <- parts.path.response.get;
      result <= given;
      readable <= True;
      collected.send;
   endrule

   (* fire_when_enabled *)
   rule read_word (reading && readable);
      Vector#(4, Word) held = split(result.data);
      bus.answer(answered(parts.ordered(held[wordsRead])));
      wordsRead <= wordsRead + 1;
      readable <= wordsRead != 3;
      if (wordsRead == 3) finished.send;
   endrule

   (* fire_when_enabled *)
   rule await_result (reading && !readable && sequencer.working);
      bus.answer(waiting);
   endrule

   interface DmaPins pins;
      method in_req = mayBegin && sequencer.isVacant;
      method out_req = readable;
   endinterface

   method flow = Flow { holding: readable, pressing: False, arriving: submitted ? tagged Valid announced : tagged Invalid,
                        leaving: finished ? tagged Valid result : tagged Invalid, done: collected && !parts.wipe };
endmodule

module mkApbSuite#(EnginePins engine)(ApbSuitePins);
   (* hide *) Suite#(DmaPins) _aes <- mkSuite(depth, engine, mkDataRegisters);
   ApbPins apb <- mkApbPins(_aes.target);

   interface ApbPeripheralPins peripheral;
      method psel = apb.psel;
      method penable = apb.penable;
      method pwrite = apb.pwrite;
      method paddr = apb.paddr;
      method pwdata = apb.pwdata;
      method pstrb = apb.pstrb;
      method pprot = _aes.protection;
      method pready = apb.pready;
      method prdata = apb.prdata;
      method pslverr = apb.pslverr;

      method irq = _aes.irq;
      method zeroize = _aes.zeroize;
      method sideload_valid = _aes.sideloadValid;
      method sideload_len = _aes.sideloadLength;
      method sideload_key = _aes.sideloadKey;
   endinterface

   interface dma = _aes.data;
endmodule

endpackage
