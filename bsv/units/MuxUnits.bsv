// Standaert's multiplexer S-box, in two register levels. The first holds four candidates for each
// output bit, each a function of six input bits, and the second holds the one that the other two
// input bits choose. They choose by clearing the rest, which an FPGA's flip-flop does for nothing,
// so the second level is one LUT a bit.
package MuxUnits;

import Vector :: *;
import Engine :: *;
import KeyRound :: *;
import Levels :: *;
import SboxTable :: *;
import Unit :: *;

export mkMuxSubBytes, mkMuxInvSubBytes, mkMuxKeyRound;

module mkMultiplexer#(Vector#(256, Byte) entries)(Pipelined#(8, 8));
   Reg#(Vector#(4, Byte)) candidates <- mkRegU;
   Reg#(Byte) chosen <- mkRegU;

   // A truth table for each bit, rather than a table of bytes, which tools would move to block RAM.
   function Byte candidate(Byte x, Integer quarter);
      function Bit#(1) outputBit(Integer b);
         function Bit#(1) row(Integer i) = entries[64 * quarter + i][b];
         Vector#(64, Bit#(1)) truth = genWith(row);
         return pack(truth)[x[5:0]];
      endfunction
      Vector#(8, Bit#(1)) bits = genWith(outputBit);
      return x[7:6] == fromInteger(quarter) ? pack(bits) : 0;
   endfunction

   method Action advance(Byte x);
      candidates <= genWith(candidate(x));
      chosen <= fold(\| , candidates);
   endmethod

   method y = chosen;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkMuxSbox(Pipelined#(8, 8));
   (* hide *) let _unit <- mkMultiplexer(sboxEntries);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkMuxInvSbox(Pipelined#(8, 8));
   (* hide *) let _unit <- mkMultiplexer(invSboxEntries);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkMuxSubBytes(Pipelined#(128, 128));
   (* hide *) let _unit <- mkSideBySide(mkMuxSbox);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkMuxInvSubBytes(Pipelined#(128, 128));
   (* hide *) let _unit <- mkSideBySide(mkMuxInvSbox);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkMuxKeyRound(Pipelined#(128, 128));
   (* hide *) let _unit <- mkKeyRoundOn(mkMuxSbox, 2);
   return _unit;
endmodule

endpackage
