// The tower-field S-boxes with registers between their layers.
package TowerPipes;

import BuildList :: *;
import List :: *;
import Engine :: *;
import Levels :: *;
import SboxLayers :: *;
import Unit :: *;

export mkCompositeSbox, mkBalancedSbox;

// The layers that a register follows: evenly spread, and where there is a choice, the narrow ones.
function List#(Integer) cuts(Integer levels);
   return case (levels)
      1: lst(4);
      2: lst(3, 6);
      3: lst(1, 4, 6);
      4: lst(1, 3, 5, 7);
      5: lst(1, 3, 4, 6, 7);
      6: lst(1, 2, 3, 4, 6, 7);
      7: upto(1, 7);
   endcase;
endfunction

(* always_ready *)
interface NormLayer;
   (* prefix = "", result = "y" *) method NormTerms apply(Tower x);
endinterface

// A module of its own, because its tables take seconds to elaborate and all depths share them.
(* synthesize, no_default_clock, no_default_reset *)
module mkNormTerms(NormLayer);
   method apply = normTerms;
endmodule

// Standaert's composite-field S-box: seven layers of one four-input LUT, with 1 to 7 register levels.
module mkCompositeSbox#(Integer levels)(Pipelined#(8, 8));
   function Integer after(Integer layer) = elem(layer, cuts(levels)) ? 1 : 0;

   let mapped <- mkDelay(after(1));
   let norm <- mkNormTerms;
   let terms <- mkDelay(after(2));
   let normed <- mkDelay(after(3));
   let inverted <- mkDelay(after(4));
   let scaled <- mkDelay(after(5));
   let summed <- mkDelay(after(6));
   let unmapped <- mkDelay(after(7));

   function Tuple2#(Action, Byte) through(Byte x);
      let a = toTower(x);
      let b = norm.apply(mapped.after(a));
      let c = sumNorm(terms.after(b));
      let d = invertNorm(normed.after(c));
      let e = scaleTerms(inverted.after(d));
      let f = sumScaled(scaled.after(e));
      let g = fromTower(summed.after(f));
      let moves = action
         mapped.move(a);
         terms.move(b);
         normed.move(c);
         inverted.move(d);
         scaled.move(e);
         summed.move(f);
         unmapped.move(g);
      endaction;
      return tuple2(moves, unmapped.after(g));
   endfunction

   method advance(x) = tpl_1(through(x));
   method y = tpl_2(through(?));
endmodule

// The low-depth S-box for standard cells, with 1 or 2 register levels. They are placed so that what
// follows the last, together with MixColumns and the key addition, is as long as the other stages.
module mkBalancedSbox#(Integer levels)(Pipelined#(8, 8));
   Reg#(Halfway) halfway <- mkRegU;
   Delay#(Byte) quotient <- mkDelay(levels - 1);

   method Action advance(Byte x);
      halfway <= levels == 1 ? fastFront(x) : fastNorm(x);
      quotient.move(fastQuotient(halfway));
   endmethod

   method y = levels == 1 ? fastBack(halfway) : fastAffine(quotient.after(?));
endmodule

endpackage
