// S-boxes in block RAM, two to a RAM, whose output register is their one level.
package RamUnits;

import Vector :: *;
import Engine :: *;
import Field :: *;
import KeyRound :: *;
import Levels :: *;
import Rom :: *;
import SboxTable :: *;
import Unit :: *;

export mkRamSubBytes, mkRamInvSubBytes, mkRamKeyRound, mkMergedRoms;

function Bit#(16) withDouble(Byte s) = {xtime(s), s};

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkRamSboxes(Pipelined#(16, 16));
   (* hide *) let _unit <- mkDualPortRom(sboxEntries);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkRamInvSboxes(Pipelined#(16, 16));
   (* hide *) let _unit <- mkDualPortRom(invSboxEntries);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkMergedRom(Pipelined#(16, 32));
   (* hide *) let _unit <- mkDualPortRom(map(withDouble, sboxEntries));
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkRamSubBytes(Pipelined#(128, 128));
   (* hide *) let _unit <- mkSideBySide(mkRamSboxes);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkRamInvSubBytes(Pipelined#(128, 128));
   (* hide *) let _unit <- mkSideBySide(mkRamInvSboxes);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkRamKeyRound(Pipelined#(128, 128));
   (* hide *) let _unit <- mkKeyRoundOn(mkRamSboxes, 1);
   return _unit;
endmodule

// Abhijith's 256x16 ROMs. The low half of the result is SubBytes, and the high half is twice that.
(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkMergedRoms(Pipelined#(128, 256));
   Pipelined#(128, 256) roms <- mkSideBySide(mkMergedRom);

   method advance = roms.advance;

   method Bit#(256) y;
      Vector#(16, Vector#(2, Byte)) words = unpack(roms.y);
      return pack(transpose(words));
   endmethod
endmodule

endpackage
