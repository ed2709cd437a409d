// An AHB-Lite subordinate in front of an APB4 completer. A data phase is the APB transfer itself:
// AHB holds the write data throughout, so the bridge stores none.
package AhbToApb;

import ApbRequester :: *;
import Engine :: *;

export Transfer(..), AhbToApbPins(..), mkAhbToApb;

typedef enum { Idle, Busy, Nonsequential, Sequential } Transfer deriving (Bits, Eq);

(* always_enabled *)
interface AhbToApbPins;
   (* prefix = "" *) method Action hsel(Bool hsel);
   (* prefix = "" *) method Action haddr(Bit#(8) haddr);
   (* prefix = "" *) method Action htrans(Transfer htrans);
   (* prefix = "" *) method Action hwrite(Bool hwrite);
   (* prefix = "" *) method Action hsize(Bit#(3) hsize);
   (* prefix = "" *) method Action hprot(Bit#(4) hprot);
   (* prefix = "" *) method Action hnonsec(Bit#(1) hnonsec);
   (* prefix = "" *) method Action hwdata(Word hwdata);
   (* prefix = "" *) method Action hready(Bool hready);
   method Bool hreadyout;
   method Bool hresp;
   method Word hrdata;

   (* prefix = "" *) interface ApbRequesterPins apb;
endinterface

// The data phase. An error takes two cycles: APB's last one, or Refusing, and then Failing.
typedef enum { Vacant, Forwarding, Refusing, Failing } Phase deriving (Bits, Eq);

// The little-endian byte lanes of a transfer; none if it is unaligned or wider than the bus.
function Bit#(4) lanesOf(Bit#(3) size, Bit#(2) offset) =
   case (size)
      0: (4'b0001 << offset);
      1: (offset[0] == 0 ? 4'b0011 << offset : 0);
      2: (offset == 0 ? 4'b1111 : 0);
      default: 0;
   endcase;

(* synthesize, default_clock_osc = "pclk", default_reset = "presetn" *)
module mkAhbToApb(AhbToApbPins);
   ApbRequester requester <- mkApbRequester;
   Reg#(Phase) phase <- mkReg(Vacant);
   Reg#(Command) command <- mkReg(unpack(0));

   Wire#(Bool) selected <- mkBypassWire;
   Wire#(Bit#(8)) address <- mkBypassWire;
   Wire#(Transfer) transfer <- mkBypassWire;
   Wire#(Bool) write <- mkBypassWire;
   Wire#(Bit#(3)) size <- mkBypassWire;
   Wire#(Bit#(4)) protection <- mkBypassWire;
   Wire#(Bit#(1)) nonsecure <- mkBypassWire;
   Wire#(Word) data <- mkBypassWire;
   Wire#(Bool) busReady <- mkBypassWire;

   Bool addressed = selected && (transfer == Nonsequential || transfer == Sequential);
   Bool errorBegins = phase == Refusing || requester.response == tagged Valid Error;

   (* fire_when_enabled *)
   rule forward (phase == Forwarding);
      requester.request(command, data);
   endrule

   (* fire_when_enabled *)
   rule take_address (busReady && addressed);
      let lanes = lanesOf(size, address[1:0]);
      command <= Command { write: write, address: address[7:2], lanes: lanes,
                           protection: {~protection[0], nonsecure, protection[1]} };
      phase <= lanes == 0 ? Refusing : Forwarding;
   endrule

   (* fire_when_enabled *)
   rule fall_vacant (busReady && !addressed);
      phase <= Vacant;
   endrule

   (* fire_when_enabled *)
   rule end_error (!busReady && errorBegins);
      phase <= Failing;
   endrule

   method hsel = selected._write;
   method haddr = address._write;
   method htrans = transfer._write;
   method hwrite = write._write;
   method hsize = size._write;
   method hprot = protection._write;
   method hnonsec = nonsecure._write;
   method hwdata = data._write;
   method hready = busReady._write;
   method hreadyout = phase == Vacant || phase == Failing || requester.response == tagged Valid Okay;
   method hresp = errorBegins || phase == Failing;
   method hrdata = requester.readData;

   interface apb = requester.pins;
endmodule

endpackage
