// The processor's side of a four-phase handshake with a host that does not share its clock:
// request up, acknowledge up, request down, acknowledge down.
//
// The request passes two flip-flops before any logic sees it, and the acknowledge comes straight
// from one. Data needs no synchronizer: it has been steady for a cycle by the time a request is seen.
package FourPhase;

import ConfigReg :: *;

export Halfword, Wires(..), FourPhase(..), mkFourPhase;

typedef Bit#(16) Halfword;

interface Wires;
   method Action req(Bool level);
   method Bool ack;
endinterface

interface FourPhase;
   interface Wires wires;

   // The host waits for an acknowledge.
   method Bool requested;
   method Action acknowledge;
   // The host has been acknowledged, and has not been seen to lower its request.
   method Bool held;
endinterface

module mkFourPhase(FourPhase);
   Reg#(Bool) sampled <- mkConfigReg(False);
   Reg#(Bool) synchronized <- mkConfigReg(False);
   Reg#(Bool) acknowledged <- mkConfigReg(False);

   (* fire_when_enabled *)
   rule return_to_zero (acknowledged && !synchronized);
      acknowledged <= False;
   endrule

   interface Wires wires;
      method Action req(Bool level);
         sampled <= level;
         synchronized <= sampled;
      endmethod
      method ack = acknowledged;
   endinterface

   method requested = synchronized && !acknowledged;
   method Action acknowledge if (synchronized && !acknowledged);
      acknowledged <= True;
   endmethod
   method held = synchronized && acknowledged;
endmodule

endpackage
