// The suite on AXI: registers on AXI4-Lite, and messages on a pair of 128-bit AXI4-Streams. No output
// depends on an input within a cycle.
package AxiSuite;

import AxiLite :: *;
import AxiPeripheral :: *;
import AxiStream :: *;
import Chaining :: *;
import Datapath :: *;
import Engine :: *;
import Message :: *;
import ModeUnit :: *;
import Sequencer :: *;
import State :: *;
import Suite :: *;
import Wiring :: *;

export AxiPeripheralPins(..), mkAxiSuite;

// The two streams, with bytes in FIPS-197's order.
interface SuiteStreams;
   method Action valid(Bool offered);
   method Bool ready;
   method Action data(Block block);
   method Action keep(Keep bytes);
   method Action last(Bool ends);
   interface Transmitter#(Result) results;
endinterface

module mkSuiteStreams#(SuiteParts parts)(FrontEnd#(SuiteStreams));
   Wire#(Bool) offered <- mkBypassWire;
   Wire#(Block) block <- mkBypassWire;
   Wire#(Keep) bytes <- mkBypassWire;
   Wire#(Bool) ends <- mkBypassWire;
   RWire#(Shape) arrived <- mkRWire;

   Transmitter#(Result) out <- mkTransmitter(False, parts.path.response, parts.wipe);
   Bool wanted = parts.prepared && parts.sequencer.hasRoom;

   (* fire_when_enabled *)
   rule receive (offered && wanted);
      parts.sequencer.fill('1, bytes, block);
      parts.sequencer.submit(shapeOf(bytes, ends));
      arrived.wset(shapeOf(bytes, ends));
   endrule

   interface SuiteStreams pins;
      method valid = offered._write;
      method ready = wanted;
      method data = block._write;
      method keep = bytes._write;
      method last = ends._write;
      interface results = out;
   endinterface

   method flow = Flow { holding: out.valid, pressing: offered && parts.prepared, arriving: arrived.wget,
                        done: out.leaving && out.payload.closes, leaving: out.leaving ? tagged Valid out.payload : tagged Invalid };
endmodule

module mkAxiSuite#(EnginePins engine)(AxiPeripheralPins);
   (* hide *) Suite#(SuiteStreams) _aes <- mkSuite(0, engine, mkSuiteStreams);
   AxiLitePins lite <- mkAxiLitePins(_aes.target, True);
   Wire#(Bit#(3)) writeProtection <- mkBypassWire;
   Wire#(Bit#(3)) readProtection <- mkBypassWire;
   let results = _aes.data.results;

   (* fire_when_enabled, no_implicit_conditions *)
   rule protect;
      _aes.protection(lite.writeReady ? writeProtection : readProtection);
   endrule

   method s_axil_awvalid = lite.awvalid;
   method s_axil_awready = lite.writeReady;
   method s_axil_awaddr = lite.awaddr;
   method s_axil_awprot = writeProtection._write;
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
   method s_axil_arprot = readProtection._write;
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
   method m_axis_tuser = results.payload.ragged || results.payload.wrong;

   method irq = _aes.irq;
   method zeroize = _aes.zeroize;
   method sideload_valid = _aes.sideloadValid;
   method sideload_len = _aes.sideloadLength;
   method sideload_key = _aes.sideloadKey;
endmodule

endpackage
