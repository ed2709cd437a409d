// A block RAM used as two ROMs: two addresses in, and their two words out after one register level.
package Rom;

import Vector :: *;
import Unit :: *;

export mkDualPortRom;

import "BVI" dual_port_rom =
module mkVerilogRom#(Vector#(256, Bit#(width)) contents)(Pipelined#(16, TMul#(2, width)));
   parameter WIDTH = valueOf(width);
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
module mkBluespecRom#(Vector#(256, Bit#(width)) contents)(Pipelined#(16, TMul#(2, width)));
   Reg#(Vector#(2, Bit#(width))) words <- mkRegU;

   method Action advance(Bit#(16) addresses);
      Vector#(2, Bit#(8)) ports = unpack(addresses);
      words <= map(select(contents), ports);
   endmethod

   method y = pack(words);
endmodule

module mkDualPortRom#(Vector#(256, Bit#(width)) contents)(Pipelined#(16, TMul#(2, width)));
   (* hide *) let _rom <- genVerilog ? mkVerilogRom(contents) : mkBluespecRom(contents);
   return _rom;
endmodule

endpackage
