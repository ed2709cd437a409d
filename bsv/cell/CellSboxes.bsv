// A row of four two-way S-boxes with one pipeline stage (Mangard, section 3.1.1). The register
// lies where the tower-field inversion is narrowest.
package CellSboxes;

import Vector :: *;
import Engine :: *;
import SboxLayers :: *;
import Unit :: *;

export mkCellSboxes;

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkCellSboxes(PipelinedTwoWay#(32));
   Reg#(Vector#(4, Halfway)) halfway <- mkRegU;
   Reg#(Direction) direction <- mkRegU;

   method Action advance(Direction inverse, Word x);
      halfway <= map(sharedFront(inverse), unpack(x));
      direction <= inverse;
   endmethod

   method y = pack(map(sharedBack(direction), halfway));
endmodule

endpackage
