// GHASH's multiplier: Algorithm 1 of SP 800-38D, on 16 bits of the hash subkey a cycle. In a block,
// the most significant bit is the coefficient of the lowest power.
package Ghash;

import List :: *;
import Engine :: *;

export Digit, DigitProduct(..), mkDigitProduct, byDigitPower;

typedef Bit#(16) Digit;

// Coefficients, from the lowest power up.
typedef List#(Bit#(1)) Polynomial;

function Polynomial polynomial(Bit#(n) bits);
   function Bit#(1) coefficient(Integer i) = bits[valueOf(n) - 1 - i];
   return map(coefficient, upto(0, valueOf(n) - 1));
endfunction

function Polynomial plus(Polynomial a, Polynomial b) =
   isNull(a) ? b : isNull(b) ? a : cons(head(a) ^ head(b), plus(tail(a), tail(b)));
function Polynomial evens(Polynomial a) = isNull(a) ? Nil : cons(head(a), odds(tail(a)));
function Polynomial odds(Polynomial a) = isNull(a) ? Nil : evens(tail(a));
function Polynomial interleaved(Polynomial a, Polynomial b) = isNull(a) ? b : cons(head(a), interleaved(b, tail(a)));

// Karatsuba's method on the even and the odd powers, which suits factors of unequal length.
function Polynomial times(Integer levels, Polynomial a, Polynomial b);
   Polynomial product = Nil;
   if (levels == 0)
      for (Integer i = length(a) - 1; i >= 0; i = i - 1)
         product = plus(map(\& (a[i]), b), isNull(product) ? Nil : cons(0, product));
   else begin
      let even = times(levels - 1, evens(a), evens(b));
      let odd = times(levels - 1, odds(a), odds(b));
      let mixed = times(levels - 1, plus(evens(a), odds(a)), plus(evens(b), odds(b)));
      product = interleaved(plus(even, cons(0, odd)), plus(mixed, plus(even, odd)));
   end
   return product;
endfunction

// Modulo x^128 + x^7 + x^2 + x + 1, for a degree below 249.
function Block reduced(Polynomial a);
   Polynomial sum = take(128, a);
   for (Integer i = 0; i < 8; i = i + 1)
      if (i < 3 || i == 7) sum = plus(sum, append(replicate(i, 0), drop(128, a)));
   Block block = 0;
   for (Integer i = 0; i < 128; i = i + 1) block[127 - i] = sum[i];
   return block;
endfunction

// The multiplicand for the next digit.
function Block byDigitPower(Block v) = reduced(append(replicate(valueOf(SizeOf#(Digit)), 0), polynomial(v)));

(* always_ready *)
interface DigitProduct;
   (* prefix = "", result = "y" *) method Block apply(Digit digit, Block v);
endinterface

// Two levels of Karatsuba's method take the fewest gates.
(* synthesize, no_default_clock, no_default_reset *)
module mkDigitProduct(DigitProduct);
   method apply(digit, v) = reduced(times(2, polynomial(digit), polynomial(v)));
endmodule

endpackage
