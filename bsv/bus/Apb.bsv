// An APB4 completer, as a shell without state. The outputs are combinational from the inputs, and
// zero except in the last cycle of a transfer. A write with a strobe low is refused; pprot is ignored.
package Apb;

import Engine :: *;
import Target :: *;

export ApbPins(..), mkApbPins;

(* always_enabled *)
interface ApbPins;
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
endinterface

module mkApbPins#(Target target)(ApbPins);
   Wire#(Bool) selected <- mkBypassWire;
   Wire#(Bool) enabled <- mkBypassWire;
   Wire#(Bool) write <- mkBypassWire;
   Wire#(Address) address <- mkBypassWire;
   Wire#(Word) data <- mkBypassWire;
   Wire#(Bit#(4)) strobes <- mkBypassWire;
   PulseWire requested <- mkPulseWire;

   Bool accessing = selected && enabled;
   Bool partial = write && strobes != '1;
   Reply reply = requested ? target.reply : accessing && partial ? refused : waiting;

   (* fire_when_enabled *)
   rule forward (accessing && !partial);
      target.request(Access { write: write, address: address, data: data });
      requested.send;
   endrule

   method psel = selected._write;
   method penable = enabled._write;
   method pwrite = write._write;
   method paddr = address._write;
   method pwdata = data._write;
   method pstrb = strobes._write;
   method Action pprot(Bit#(3) ignored) = noAction;
   method pready = reply.outcome != Wait;
   method prdata = reply.data;
   method pslverr = reply.outcome == Refuse;
endmodule

endpackage
