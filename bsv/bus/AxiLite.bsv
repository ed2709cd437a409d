// An AXI4-Lite subordinate. Every output is a function of registers alone.
//
// A write's address and data are taken on one edge, after both have been seen valid, and the access
// acts on that edge: so no register here ever holds a word of a key. The two response channels are
// independent, and reads and writes take turns. An access takes three cycles.
package AxiLite;

import ConfigReg :: *;
import Engine :: *;
import Target :: *;

export AxiLitePins(..), mkAxiLitePins;

(* always_enabled *)
interface AxiLitePins;
   method Action awvalid(Bool valid);
   method Action awaddr(Address address);
   method Action wvalid(Bool valid);
   method Action wdata(Word data);
   method Action wstrb(Bit#(4) strobes);
   method Bool writeReady;  // awready and wready

   method Bool bvalid;
   method Action bready(Bool ready);
   method Bit#(2) bresp;

   method Action arvalid(Bool valid);
   method Action araddr(Address address);
   method Bool arready;

   method Bool rvalid;
   method Action rready(Bool ready);
   method Word rdata;
   method Bit#(2) rresp;
endinterface

typedef enum { Nobody, Writer, Reader } Turn deriving (Bits, Eq);

// All zeros unless valid.
typedef struct {
   Bool valid;
   Bool error;
   Bit#(n) data;
} Response#(numeric type n) deriving (Bits);

// OKAY or SLVERR.
function Bit#(2) code(Response#(n) response) = {pack(response.error), 1'b0};

// Accesses wait while `open` is false. It must be a function of registers, and while it is true the
// target must be ready and must not reply `waiting`. A write with a strobe low is refused.
module mkAxiLitePins#(Target target, Bool open)(AxiLitePins);
   Wire#(Bool) writeAddressValid <- mkBypassWire;
   Wire#(Address) writeAddress <- mkBypassWire;
   Wire#(Bool) writeDataValid <- mkBypassWire;
   Wire#(Word) writeData <- mkBypassWire;
   Wire#(Bit#(4)) strobes <- mkBypassWire;
   Wire#(Bool) writeResponseWanted <- mkBypassWire;
   Wire#(Bool) readAddressValid <- mkBypassWire;
   Wire#(Address) readAddress <- mkBypassWire;
   Wire#(Bool) readResponseWanted <- mkBypassWire;

   Reg#(Turn) turn <- mkConfigReg(Nobody);
   Reg#(Response#(0)) writeResponse <- mkConfigReg(unpack(0));
   Reg#(Response#(32)) readResponse <- mkConfigReg(unpack(0));

   Bool writing = turn == Writer;
   Bool partial = writing && strobes != '1;
   Access access = Access { write: writing, address: writing ? writeAddress : readAddress, data: writeData };

   (* fire_when_enabled *)
   rule forward (turn != Nobody && open && !partial);
      target.request(access);
   endrule

   // A response is valid for a cycle at least, which gives the other side its turn.
   (* fire_when_enabled, no_implicit_conditions *)
   rule arbitrate;
      if (turn != Nobody) begin
         if (open) turn <= Nobody;
      end
      else if (writeAddressValid && writeDataValid && !writeResponse.valid) turn <= Writer;
      else if (readAddressValid && !readResponse.valid) turn <= Reader;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule respond_to_write;
      if (writing && open)
         writeResponse <= Response { valid: True, error: partial || target.reply.outcome != Accept, data: 0 };
      else if (writeResponseWanted) writeResponse <= unpack(0);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule respond_to_read;
      if (turn == Reader && open)
         readResponse <= Response { valid: True, error: target.reply.outcome != Accept, data: target.reply.data };
      else if (readResponseWanted) readResponse <= unpack(0);
   endrule

   method awvalid = writeAddressValid._write;
   method awaddr = writeAddress._write;
   method wvalid = writeDataValid._write;
   method wdata = writeData._write;
   method wstrb = strobes._write;
   method writeReady = writing && open;

   method bvalid = writeResponse.valid;
   method bready = writeResponseWanted._write;
   method bresp = code(writeResponse);

   method arvalid = readAddressValid._write;
   method araddr = readAddress._write;
   method arready = turn == Reader && open;

   method rvalid = readResponse.valid;
   method rready = readResponseWanted._write;
   method rdata = readResponse.data;
   method rresp = code(readResponse);
endmodule

endpackage
