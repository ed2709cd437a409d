// The five modes on AXI: registers on AXI4-Lite, and messages on a pair of 128-bit AXI4-Streams. No
// output depends on an input within a cycle.
package AxiPeripheral;

import Vector :: *;
import AxiLite :: *;
import AxiStream :: *;
import Engine :: *;
import Loader :: *;
import ModeUnit :: *;
import Peripheral :: *;
import State :: *;
import Target :: *;
import Wiped :: *;

export AxiPeripheralPins(..), Capacity(..), mkAxiPeripheral;

(* always_enabled *)
interface AxiPeripheralPins;
   (* prefix = "" *) method Action s_axil_awvalid(Bool s_axil_awvalid);
   method Bool s_axil_awready;
   (* prefix = "" *) method Action s_axil_awaddr(Address s_axil_awaddr);
   (* prefix = "" *) method Action s_axil_awprot(Bit#(3) s_axil_awprot);
   (* prefix = "" *) method Action s_axil_wvalid(Bool s_axil_wvalid);
   method Bool s_axil_wready;
   (* prefix = "" *) method Action s_axil_wdata(Word s_axil_wdata);
   (* prefix = "" *) method Action s_axil_wstrb(Bit#(4) s_axil_wstrb);
   method Bool s_axil_bvalid;
   (* prefix = "" *) method Action s_axil_bready(Bool s_axil_bready);
   method Bit#(2) s_axil_bresp;
   (* prefix = "" *) method Action s_axil_arvalid(Bool s_axil_arvalid);
   method Bool s_axil_arready;
   (* prefix = "" *) method Action s_axil_araddr(Address s_axil_araddr);
   (* prefix = "" *) method Action s_axil_arprot(Bit#(3) s_axil_arprot);
   method Bool s_axil_rvalid;
   (* prefix = "" *) method Action s_axil_rready(Bool s_axil_rready);
   method Word s_axil_rdata;
   method Bit#(2) s_axil_rresp;

   (* prefix = "" *) method Action s_axis_tvalid(Bool s_axis_tvalid);
   method Bool s_axis_tready;
   (* prefix = "" *) method Action s_axis_tdata(Block s_axis_tdata);
   (* prefix = "" *) method Action s_axis_tkeep(Keep s_axis_tkeep);
   (* prefix = "" *) method Action s_axis_tlast(Bool s_axis_tlast);

   method Bool m_axis_tvalid;
   (* prefix = "" *) method Action m_axis_tready(Bool m_axis_tready);
   method Block m_axis_tdata;
   method Keep m_axis_tkeep;
   method Bool m_axis_tlast;
   method Bool m_axis_tuser;

   method Bool irq;
   (* prefix = "" *) method Action zeroize(Bool zeroize);
   (* prefix = "" *) method Action sideload_valid(Bool sideload_valid);
   (* prefix = "" *) method Action sideload_len(Size sideload_len);
   (* prefix = "" *) method Action sideload_key(Bit#(256) sideload_key);
endinterface

// The two streams, with bytes in FIPS-197's order.
interface Streams;
   method Action valid(Bool offered);
   method Bool ready;
   method Action data(Block block);
   method Action keep(Keep bytes);
   method Action last(Bool ends);
   interface Transmitter#(Beat) results;
endinterface

module mkStreams#(Bool everyCycle, Parts parts)(DataPath#(Streams));
   Wire#(Bool) offered <- mkBypassWire;
   Wire#(Block) block <- mkBypassWire;
   Wire#(Keep) bytes <- mkBypassWire;
   Wire#(Bool) ends <- mkBypassWire;
   PulseWire arrived <- mkPulseWire;

   Reg#(Bool) inMessage <- mkWipedReg(parts.wipe);
   Transmitter#(Beat) out <- mkTransmitter(everyCycle, parts.unit.response, parts.wipe);

   Mode mode = parts.unit.operation.mode;
   Beat beat = Beat { data: block, keep: bytes, last: ends, ragged: False };

   // After a short block, the chaining value is not one to carry on from.
   (* fire_when_enabled *)
   rule receive (offered && parts.prepared);
      parts.unit.request.put(beat);
      inMessage <= !ends;
      if (ends && mode != Ecb && !(parts.chained && (bytes == '1 || bytes == 0))) parts.loader.spendIv;
      arrived.send;
   endrule

   interface Streams pins;
      method valid = offered._write;
      method ready = parts.prepared && parts.unit.hasRoom;
      method data = block._write;
      method keep = bytes._write;
      method last = ends._write;
      interface results = out;
   endinterface

   method traffic = Traffic { idle: !inMessage && !out.valid, arriving: arrived, readable: False,
                              done: out.leaving && out.payload.last, ragged: arrived && vetted(mode, beat).ragged };
endmodule

// AXI4-Stream puts byte 0 in the lowest lane.
function Block reverseBytes(Block block);
   Vector#(16, Byte) bytes = unpack(block);
   return concatenate(bytes);
endfunction

module mkAxiPeripheral#(Capacity#(n) capacity, EnginePins engine)(AxiPeripheralPins);
   (* hide *) Peripheral#(Streams) _aes <- mkPeripheral(0, capacity, engine, mkStreams(valueOf(n) > 1));
   AxiLitePins lite <- mkAxiLitePins(_aes.target, _aes.open);
   let results = _aes.data.results;

   method s_axil_awvalid = lite.awvalid;
   method s_axil_awready = lite.writeReady;
   method s_axil_awaddr = lite.awaddr;
   method Action s_axil_awprot(Bit#(3) ignored) = noAction;
   method s_axil_wvalid = lite.wvalid;
   method s_axil_wready = lite.writeReady;
   method s_axil_wdata = lite.wdata;
   method s_axil_wstrb = lite.wstrb;
   method s_axil_bvalid = lite.bvalid;
   method s_axil_bready = lite.bready;
   method s_axil_bresp = lite.bresp;
   method s_axil_arvalid = lite.arvalid;
   method s_axil_arready = lite.arready;
   method s_axil_araddr = lite.araddr;
   method Action s_axil_arprot(Bit#(3) ignored) = noAction;
   method s_axil_rvalid = lite.rvalid;
   method s_axil_rready = lite.rready;
   method s_axil_rdata = lite.rdata;
   method s_axil_rresp = lite.rresp;

   method s_axis_tvalid = _aes.data.valid;
   method s_axis_tready = _aes.data.ready;
   method s_axis_tdata = compose(_aes.data.data, reverseBytes);
   method s_axis_tkeep = compose(_aes.data.keep, reverseBits);
   method s_axis_tlast = _aes.data.last;

   method m_axis_tvalid = results.valid;
   method m_axis_tready = results.ready;
   method m_axis_tdata = reverseBytes(results.payload.data);
   method m_axis_tkeep = reverseBits(results.payload.keep);
   method m_axis_tlast = results.payload.last;
   method m_axis_tuser = results.payload.ragged;

   method irq = _aes.irq;
   method zeroize = _aes.zeroize;
   method sideload_valid = _aes.sideloadValid;
   method sideload_len = _aes.sideloadLength;
   method sideload_key = _aes.sideloadKey;
endmodule

endpackage
