// The five modes on APB4. Blocks go through the registers DATA_IN and DATA_OUT, and one can be
// written while another is worked on or waits to be read.
package ApbPeripheral;

import Vector :: *;
import Apb :: *;
import Decoder :: *;
import Engine :: *;
import Loader :: *;
import ModeUnit :: *;
import Peripheral :: *;
import RegisterMap :: *;
import State :: *;
import Target :: *;
import Wiped :: *;

export ApbPeripheralPins(..), mkApbPeripheral;

(* always_enabled *)
interface ApbPeripheralPins;
   (* prefix = "" *) method Action psel(Bool psel);
   (* prefix = "" *) method Action penable(Bool penable);
   (* prefix = "" *) method Action pwrite(Bool pwrite);
   (* prefix = "" *) method Action paddr(Address paddr);
   (* prefix = "" *) method Action pwdata(Word pwdata);
   (* prefix = "" *) method Action pstrb(Bit#(4) pstrb);
   (* prefix = "" *) method Action pprot(Bit#(3) pprot);
   method Bool pready;
   method Word prdata;
   method Bool pslverr;

   method Bool irq;
   (* prefix = "" *) method Action zeroize(Bool zeroize);
   (* prefix = "" *) method Action sideload_valid(Bool sideload_valid);
   (* prefix = "" *) method Action sideload_len(Size sideload_len);
   (* prefix = "" *) method Action sideload_key(Bit#(256) sideload_key);
endinterface

// Blocks that can be written before one must be read.
Integer depth = 2;

module mkDataRegisters#(Parts parts)(DataPath#(Empty));
   let bus = parts.bus;
   let loader = parts.loader;

   Reg#(Block) result <- mkWipedReg(parts.wipe);
   Reg#(Bool) readable <- mkWipedReg(parts.wipe);
   Reg#(UInt#(2)) wordsRead <- mkWipedReg(parts.wipe);
   PulseWire collected <- mkPulseWire;

   UInt#(6) owed = readable ? parts.unit.held + 1 : parts.unit.held;
   Bool writing = writes(bus.access, DataIn)
                  && (loader.gathering == BlockWords || parts.prepared && owed < fromInteger(depth));

   (* fire_when_enabled *)
   rule write_word (writing && !loader.needsOneWord);
      loader.addWord(BlockWords, bus.access.data);
      bus.answer(accepted);
   endrule

   (* fire_when_enabled *)
   rule write_last_word (writing && loader.needsOneWord);
      loader.addWord(BlockWords, bus.access.data);
      parts.unit.request.put(Beat { data: loader.completedBy(bus.access.data), keep: '1, last: False, ragged: False });
      bus.answer(accepted);
   endrule

   // The block before is still in the entry register, while the engine sets up its key.
   (* fire_when_enabled *)
   rule await_room (writing && loader.needsOneWord && !parts.unit.hasRoom);
      bus.answer(waiting);
   endrule

   (* fire_when_enabled *)
   rule collect (!readable);
      let beat <- parts.unit.response.get;
      result <= beat.data;
      readable <= True;
      collected.send;
   endrule

   (* fire_when_enabled *)
   rule read_word (reads(bus.access, DataOut) && readable);
      Vector#(4, Word) words = split(result);
      bus.answer(answered(words[wordsRead]));
      wordsRead <= wordsRead + 1;
      readable <= wordsRead != 3;
   endrule

   (* fire_when_enabled *)
   rule await_result (reads(bus.access, DataOut) && !readable && owed != 0);
      bus.answer(waiting);
   endrule

   interface Empty pins;
   endinterface

   method traffic = Traffic { idle: !readable, arriving: False, readable: readable,
                              done: collected && !parts.wipe, ragged: False };
endmodule

module mkApbPeripheral#(EnginePins engine)(ApbPeripheralPins);
   (* hide *) Peripheral#(Empty) _aes <- mkPeripheral(depth, Capacity#(1)'(Blocks), engine, mkDataRegisters);
   ApbPins apb <- mkApbPins(_aes.target);

   method psel = apb.psel;
   method penable = apb.penable;
   method pwrite = apb.pwrite;
   method paddr = apb.paddr;
   method pwdata = apb.pwdata;
   method pstrb = apb.pstrb;
   method pprot = apb.pprot;
   method pready = apb.pready;
   method prdata = apb.prdata;
   method pslverr = apb.pslverr;

   method irq = _aes.irq;
   method zeroize = _aes.zeroize;
   method sideload_valid = _aes.sideloadValid;
   method sideload_len = _aes.sideloadLength;
   method sideload_key = _aes.sideloadKey;
endmodule

endpackage
