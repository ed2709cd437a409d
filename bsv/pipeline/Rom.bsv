// A block RAM used as two ROMs: two addresses in, and their two words out after one register level.
package Rom;

import Vector :: *;
import Unit :: *;

export mkDualPortRom;

import "BVI" dual_port_rom =
module mkVerilogRom#(Vector#(256, Bit#(16)) contents)(Pipelined#(16, 32));
   parameter CONTENTS = pack(contents);
   default_clock clock(clk, (* unused *) gate);
   default_reset no_reset;

   method advance(addresses) enable(en);
   method words y;

   schedule y CF y;
   schedule y SB advance;
   schedule advance C advance;
endmodule

// Bluesim cannot run imported Verilog.
module mkBluespecRom#(Vector#(256, Bit#(16)) contents)(Pipelined#(16, 32));
   Reg#(Vector#(2, Bit#(16))) words <- mkRegU;

   method Action advance(Bit#(16) addresses);
      Vector#(2, Bit#(8)) ports = unpack(addresses);
      words <= map(select(contents), ports);
   endmethod

   method y = pack(words);
endmodule

// Words of up to 16 bits. Synthesis drops the unused bits of narrower ones.
module mkDualPortRom#(Vector#(256, Bit#(width)) contents)(Pipelined#(16, both))
      provisos (Add#(spare, width, 16), Mul#(2, width, both));
   let padded = map(zeroExtend, contents);
   let rom <- genVerilog ? mkVerilogRom(padded) : mkBluespecRom(padded);

   method advance = rom.advance;

   method Bit#(both) y;
      Vector#(2, Bit#(16)) words = unpack(rom.y);
      Vector#(2, Bit#(width)) narrow = map(truncate, words);
      return pack(narrow);
   endmethod
endmodule

endpackage
