// A Wishbone B4 classic slave in front of an APB4 completer. The cycle in which a strobe appears is
// the setup phase, and the answer is APB's own last cycle, so a transfer with no wait takes two.
package WishboneToApb;

import ApbRequester :: *;
import Engine :: *;

export WishboneToApbPins(..), mkWishboneToApb;

(* always_enabled *)
interface WishboneToApbPins;
   (* prefix = "" *) method Action wb_cyc_i(Bool wb_cyc_i);
   (* prefix = "" *) method Action wb_stb_i(Bool wb_stb_i);
   (* prefix = "" *) method Action wb_we_i(Bool wb_we_i);
   (* prefix = "" *) method Action wb_adr_i(WordAddress wb_adr_i);
   (* prefix = "" *) method Action wb_sel_i(Bit#(4) wb_sel_i);
   (* prefix = "" *) method Action wb_dat_i(Word wb_dat_i);
   (* prefix = "" *) method Action wb_tga_i(Bit#(3) wb_tga_i);
   method Word wb_dat_o;
   method Bool wb_ack_o;
   method Bool wb_err_o;

   (* prefix = "" *) interface ApbRequesterPins apb;
endinterface

// A master may give up, as on a bus timeout, but APB cannot. Such a transfer runs on unanswered.
typedef enum { Idle, Awaited, Abandoned } Phase deriving (Bits, Eq);

(* synthesize, default_clock_osc = "pclk", default_reset = "presetn" *)
module mkWishboneToApb(WishboneToApbPins);
   ApbRequester requester <- mkApbRequester;
   Reg#(Phase) phase <- mkReg(Idle);
   Reg#(Command) heldCommand <- mkReg(unpack(0));
   // It may be a word of a key, so it is cleared as its transfer ends.
   Reg#(Word) heldData <- mkReg(0);

   Wire#(Bool) cycle <- mkBypassWire;
   Wire#(Bool) strobe <- mkBypassWire;
   Wire#(Bool) write <- mkBypassWire;
   Wire#(WordAddress) address <- mkBypassWire;
   Wire#(Bit#(4)) lanes <- mkBypassWire;
   Wire#(Word) data <- mkBypassWire;
   Wire#(Bit#(3)) protection <- mkBypassWire;

   Bool asking = cycle && strobe;
   let command = Command { write: write, address: address, lanes: lanes, protection: protection };
   function Bool answers(Response response) =
      asking && phase == Awaited && requester.response == tagged Valid response;

   (* fire_when_enabled *)
   rule set_up (phase == Idle && asking);
      requester.request(command, data);
      heldCommand <= command;
      heldData <= data;
      phase <= Awaited;
   endrule

   (* fire_when_enabled *)
   rule access (phase != Idle);
      requester.request(heldCommand, heldData);
      if (isValid(requester.response)) begin
         heldData <= 0;
         phase <= Idle;
      end
      else if (!asking) phase <= Abandoned;
   endrule

   method wb_cyc_i = cycle._write;
   method wb_stb_i = strobe._write;
   method wb_we_i = write._write;
   method wb_adr_i = address._write;
   method wb_sel_i = lanes._write;
   method wb_dat_i = data._write;
   method wb_tga_i = protection._write;
   method wb_dat_o = requester.readData;
   method wb_ack_o = answers(Okay);
   method wb_err_o = answers(Error);

   interface apb = requester.pins;
endmodule

endpackage
