// A flag for each register level of the rounds, which travels with the block that is there.
package Marks;

import ConfigReg :: *;
import List :: *;
import Engine :: *;
import UnrolledConfig :: *;

export Marks(..), mkMarks;

interface Marks;
   method Action advance(Bool entering);
   method Action clear;
   // The flag at the last level of round r.
   method Bool leaving(Integer r);
   method Bool anySet;
endinterface

module mkMarks#(Unrolled core, Size size)(Marks);
   List#(Reg#(Bool)) level = replicate(latency(core) - 1, ?);
   for (Integer k = 0; k < length(level); k = k + 1)
      level[k] <- mkConfigReg(False);

   function Integer firstOf(Integer r) = (r - 1) * roundLevels(core.round);
   function Integer lastOf(Integer r) = firstOf(r) + depth(core, r) - 1;

   method Action advance(Bool entering);
      Bool mark = entering;
      for (Integer r = 1; r <= rounds(core); r = r + 1) begin
         let skipped = isSkipped(core, size, r);
         level[firstOf(r)] <= mark && !skipped;
         for (Integer k = firstOf(r); k < lastOf(r); k = k + 1)
            level[k + 1] <= level[k];
         mark = skipped ? mark : level[lastOf(r)];
      end
   endmethod

   method Action clear;
      for (Integer k = 0; k < length(level); k = k + 1)
         level[k] <= False;
   endmethod

   method leaving(r) = level[lastOf(r)];
   method anySet = any(readReg, level);
endmodule

endpackage
