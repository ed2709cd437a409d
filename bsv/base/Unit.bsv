// The ports of a unit: an S-box layer or an XOR network that is a Verilog module of its own, so
// that it is proved once and stands in the cores' proofs as its contract (see formal/units).
package Unit;

import Engine :: *;

export OneWay(..), TwoWay(..), Pipelined(..), PipelinedTwoWay(..);

(* always_ready *)
interface OneWay#(numeric type n);
   (* prefix = "", result = "y" *) method Bit#(n) apply(Bit#(n) x);
endinterface

(* always_ready *)
interface TwoWay#(numeric type n);
   (* prefix = "", result = "y" *) method Bit#(n) apply(Direction inverse, Bit#(n) x);
endinterface

// A unit with register levels. Each call of `advance` moves every level on by one.
(* always_ready *)
interface Pipelined#(numeric type inWidth, numeric type outWidth);
   (* prefix = "", enable = "en" *) method Action advance(Bit#(inWidth) x);
   method Bit#(outWidth) y;
endinterface

(* always_ready *)
interface PipelinedTwoWay#(numeric type n);
   (* prefix = "", enable = "en" *) method Action advance(Direction inverse, Bit#(n) x);
   method Bit#(n) y;
endinterface

endpackage
