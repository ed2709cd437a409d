// Standaert's composite-field S-box as units, for each number of register levels.
package CompositeUnits;

import KeyRound :: *;
import Levels :: *;
import TowerPipes :: *;
import Unit :: *;

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkCompositeSbox1(Pipelined#(8, 8));
   (* hide *) let _unit <- mkCompositeSbox(1);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeSubBytes1(Pipelined#(128, 128));
   (* hide *) let _unit <- mkSideBySide(mkCompositeSbox1);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeKeyRound1(Pipelined#(128, 128));
   (* hide *) let _unit <- mkKeyRoundOn(mkCompositeSbox1, 1);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkCompositeSbox2(Pipelined#(8, 8));
   (* hide *) let _unit <- mkCompositeSbox(2);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeSubBytes2(Pipelined#(128, 128));
   (* hide *) let _unit <- mkSideBySide(mkCompositeSbox2);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeKeyRound2(Pipelined#(128, 128));
   (* hide *) let _unit <- mkKeyRoundOn(mkCompositeSbox2, 2);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkCompositeSbox3(Pipelined#(8, 8));
   (* hide *) let _unit <- mkCompositeSbox(3);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeSubBytes3(Pipelined#(128, 128));
   (* hide *) let _unit <- mkSideBySide(mkCompositeSbox3);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeKeyRound3(Pipelined#(128, 128));
   (* hide *) let _unit <- mkKeyRoundOn(mkCompositeSbox3, 3);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkCompositeSbox4(Pipelined#(8, 8));
   (* hide *) let _unit <- mkCompositeSbox(4);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeSubBytes4(Pipelined#(128, 128));
   (* hide *) let _unit <- mkSideBySide(mkCompositeSbox4);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeKeyRound4(Pipelined#(128, 128));
   (* hide *) let _unit <- mkKeyRoundOn(mkCompositeSbox4, 4);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkCompositeSbox5(Pipelined#(8, 8));
   (* hide *) let _unit <- mkCompositeSbox(5);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeSubBytes5(Pipelined#(128, 128));
   (* hide *) let _unit <- mkSideBySide(mkCompositeSbox5);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeKeyRound5(Pipelined#(128, 128));
   (* hide *) let _unit <- mkKeyRoundOn(mkCompositeSbox5, 5);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkCompositeSbox6(Pipelined#(8, 8));
   (* hide *) let _unit <- mkCompositeSbox(6);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeSubBytes6(Pipelined#(128, 128));
   (* hide *) let _unit <- mkSideBySide(mkCompositeSbox6);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeKeyRound6(Pipelined#(128, 128));
   (* hide *) let _unit <- mkKeyRoundOn(mkCompositeSbox6, 6);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkCompositeSbox7(Pipelined#(8, 8));
   (* hide *) let _unit <- mkCompositeSbox(7);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeSubBytes7(Pipelined#(128, 128));
   (* hide *) let _unit <- mkSideBySide(mkCompositeSbox7);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkCompositeKeyRound7(Pipelined#(128, 128));
   (* hide *) let _unit <- mkKeyRoundOn(mkCompositeSbox7, 7);
   return _unit;
endmodule

endpackage
