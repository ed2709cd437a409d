// GCM on AXI4-Stream at a beat a cycle. No output depends on an input within a cycle.
//
// A key is set aside when it comes, and goes to the engine between packets. The engine expands it
// once the beats in flight have left, and takes no block until then.
package GcmStream;

import List :: *;
import AxiStream :: *;
import Chaining :: *;
import CounterBlocks :: *;
import Engine :: *;
import Escort :: *;
import Packet :: *;
import Pins :: *;
import Sealer :: *;
import Sides :: *;
import Wiped :: *;
import Wiring :: *;

export GcmStreamPins(..), EncryptorPins, mkGcmStream;

(* always_enabled *)
interface GcmStreamPins;
   (* prefix = "" *) method Action zeroize(Bool zeroize);
   (* prefix = "" *) method Action key_valid(Bool key_valid);
   method Bool key_ready;
   (* prefix = "" *) method Action key_len(Size key_len);
   (* prefix = "" *) method Action key_data(Bit#(256) key_data);

   (* prefix = "" *) method Action s_axis_tvalid(Bool s_axis_tvalid);
   method Bool s_axis_tready;
   (* prefix = "" *) method Action s_axis_tdata(Block s_axis_tdata);
   (* prefix = "" *) method Action s_axis_tkeep(Keep s_axis_tkeep);
   (* prefix = "" *) method Action s_axis_tlast(Bool s_axis_tlast);
   (* prefix = "" *) method Action s_axis_tuser(Kind s_axis_tuser);

   method Bool m_axis_tvalid;
   (* prefix = "" *) method Action m_axis_tready(Bool m_axis_tready);
   method Block m_axis_tdata;
   method Keep m_axis_tkeep;
   method Bool m_axis_tlast;
   method Bit#(3) m_axis_tuser;
endinterface

typedef LoadedPins#(KeyWidth#(256), DataWidth#(128), HasKeyLen, NoBlockLen, NoDecrypt, HasOutReady) EncryptorPins;

// The engine's levels must all move in every cycle in which no result waits, as an unrolled engine's
// do. `latencies` are its own, from the shortest key to the longest.
module mkGcmStream#(EncryptorPins engine, List#(Integer) latencies)(GcmStreamPins);
   Wire#(Bool) wipe <- mkBypassWire;
   Wire#(Bool) keyOffered <- mkBypassWire;
   Wire#(Size) keyLength <- mkBypassWire;
   Wire#(Bit#(256)) keyValue <- mkBypassWire;
   Wire#(Bool) offered <- mkBypassWire;
   Wire#(Block) data <- mkBypassWire;
   Wire#(Keep) keep <- mkBypassWire;
   Wire#(Bool) last <- mkBypassWire;
   Wire#(Kind) kind <- mkBypassWire;
   let beat = Incoming { data: data, frame: Frame { kind: kind, keep: keep, last: last } };

   let keys <- mkKeySide(engine);
   let blocks <- mkBlockSide(Held, engine);
   let counters <- mkCounterBlocks(wipe);
   let escort <- mkEscort(latencies);
   let sealer <- mkSealer(wipe);
   Transmitter#(Outgoing) out <- mkTransmitter(True, sealer.response, wipe);

   Reg#(Bool) keyWaits <- mkWipedReg(wipe);
   Reg#(Size) asideSize <- mkWipedReg(wipe);
   Reg#(Bit#(256)) aside <- mkWipedReg(wipe);
   Reg#(Size) keySize <- mkWipedReg(wipe);
   PulseWire entering <- mkPulseWire;
   PulseWire leaving <- mkPulseWire;

   let changesKey = keyWaits && counters.betweenPackets;

   (* fire_when_enabled *)
   rule wipe_engine (wipe);
      keys.zeroize;
   endrule

   // The engine refuses a key only during a wipe, and so does this core. So none waits then.
   (* fire_when_enabled *)
   rule keep_key;
      let comes = keyOffered && engine.key_ready;
      keyWaits <= comes || keyWaits && !changesKey;
      if (comes) begin
         asideSize <= keyLength;
         aside <= keyValue;
      end
   endrule

   (* fire_when_enabled *)
   rule change_key (changesKey);
      keys.key.offer(Key { keySize: asideSize, blockSize: Bits128, value: aside });
      keySize <= asideSize;
   endrule

   (* fire_when_enabled *)
   rule request (offered && !changesKey);
      blocks.request.offer(Request { direction: Encrypt, data: counters.blockFor(beat.frame) });
   endrule

   (* fire_when_enabled *)
   rule receive;
      blocks.request.taken;
      counters.count(beat);
      entering.send;
   endrule

   (* fire_when_enabled *)
   rule seal;
      let stream <- blocks.response.get;
      sealer.put(escort.arrived, stream);
      leaving.send;
   endrule

   (* fire_when_enabled *)
   rule move_escort (!engine.out_valid || leaving);
      escort.advance(keySize, entering ? tagged Valid beat : tagged Invalid);
   endrule

   method zeroize = wipe._write;
   method key_valid = keyOffered._write;
   method key_ready = engine.key_ready;
   method key_len = keyLength._write;
   method key_data = keyValue._write;

   method s_axis_tvalid = offered._write;
   method s_axis_tready = engine.in_ready && !changesKey;
   method s_axis_tdata = compose(data._write, reverseBytes);
   method s_axis_tkeep = compose(keep._write, reverseBits);
   method s_axis_tlast = last._write;
   method s_axis_tuser = kind._write;

   method m_axis_tvalid = out.valid;
   method m_axis_tready = out.ready;
   method m_axis_tdata = reverseBytes(out.payload.data);
   method m_axis_tkeep = reverseBits(out.payload.frame.keep);
   method m_axis_tlast = out.payload.frame.last;
   method m_axis_tuser = {pack(out.payload.rejected), pack(out.payload.frame.kind)};
endmodule

endpackage
