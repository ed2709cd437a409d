// An APB4 requester for one completer. Between transfers, every output is zero.
package ApbRequester;

import Vector :: *;
import Engine :: *;

export WordAddress, Command(..), Response(..), ApbRequesterPins(..), ApbRequester(..), mkApbRequester;

// Bits 7:2 of a byte address. APB4 leaves an unaligned address unpredictable.
typedef Bit#(6) WordAddress;

typedef struct {
   Bool write;
   WordAddress address;
   Bit#(4) lanes;
   Bit#(3) protection;
} Command deriving (Bits);

typedef enum { Okay, Error } Response deriving (Bits, Eq);

(* always_enabled *)
interface ApbRequesterPins;
   method Bool psel;
   method Bool penable;
   method Bool pwrite;
   method Bit#(8) paddr;
   method Word pwdata;
   method Bit#(4) pstrb;
   method Bit#(3) pprot;
   (* prefix = "" *) method Action pready(Bool pready);
   (* prefix = "" *) method Action prdata(Word prdata);
   (* prefix = "" *) method Action pslverr(Bool pslverr);
endinterface

interface ApbRequester;
   // The first call is a transfer's setup phase. It must be repeated in every cycle up to that of
   // the response, with the same command and the same data in the lanes that are written.
   method Action request(Command command, Word data);

   // Valid in a transfer's last cycle.
   method Maybe#(Response) response;

   // It means something only beside the response to a read.
   method Word readData;

   interface ApbRequesterPins pins;
endinterface

function Word inLanes(Bit#(4) lanes, Word data);
   function Bit#(8) spread(Integer lane) = signExtend(lanes[lane]);
   Vector#(4, Bit#(8)) mask = genWith(spread);
   return data & pack(mask);
endfunction

module mkApbRequester(ApbRequester);
   Reg#(Bool) accessing <- mkReg(False);
   PulseWire selected <- mkPulseWire;
   Wire#(Command) driven <- mkDWire(unpack(0));
   Wire#(Word) written <- mkDWire(0);
   Wire#(Bool) ready <- mkBypassWire;
   Wire#(Word) returned <- mkBypassWire;
   Wire#(Bool) refused <- mkBypassWire;

   Bool ending = accessing && ready;

   (* fire_when_enabled, no_implicit_conditions *)
   rule advance;
      accessing <= selected && !ending;
   endrule

   method Action request(Command command, Word data);
      if (!command.write) command.lanes = 0;
      selected.send;
      driven <= command;
      written <= inLanes(command.lanes, data);
   endmethod

   method response = ending ? tagged Valid (refused ? Error : Okay) : tagged Invalid;
   method readData = returned;

   interface ApbRequesterPins pins;
      method psel = selected;
      method penable = accessing;
      method pwrite = driven.write;
      method paddr = {driven.address, 2'b00};
      method pwdata = written;
      method pstrb = driven.lanes;
      method pprot = driven.protection;
      method pready = ready._write;
      method prdata = returned._write;
      method pslverr = refused._write;
   endinterface
endmodule

endpackage
