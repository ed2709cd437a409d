// GHASH's multiplication in one cycle, as the product of a Hankel matrix and a vector.
//
// Let term k of a block be the coefficient of x^127 in that block times x^k. Then term i of a product
// is the sum, over the bits j of one factor, of term i + j of the other. A block's first 128 terms
// differ from its bits in only seven places. So with the hash subkey's 255 terms at hand there is
// nothing to reduce, and each split of the matrix adds two XOR gates to the path where Karatsuba's adds three.
package HashProduct;

import List :: *;
import Engine :: *;
import Wiring :: *;

export LateTerms, HashProduct(..), lateTerms, mkHashProduct;

// Terms 128 to 254.
typedef Bit#(127) LateTerms;

// The field's polynomial, x^128 + x^7 + x^2 + x + 1, feeds each term into four later ones.
function Bit#(n) fedOn(Bit#(n) terms) = (terms << 121 ^ terms << 126) ^ (terms << 127 ^ terms << 128);

// Among the first 128 terms, this also turns terms back into bits.
function Block earlyTerms(Block bits) = bits ^ fedOn(bits);

function LateTerms lateTerms(Block bits);
   Bit#(255) wide = extend(bits);
   return truncateLSB(fedOn(wide) ^ fedOn(fedOn(wide)));
endfunction

// Bit i is the sum of terms[i + j] for each bit j that is set in `vector`. The top term is not used.
function Bit#(8) schoolbook(Bit#(16) terms, Bit#(8) vector);
   function Bit#(8) row(Integer j) = gated(vector[j] == 1, truncate(terms >> j));
   return fold(\^ , map(row, upto(0, 7)));
endfunction

// The same for twice the size, from three products where the plain way takes four.
function Bit#(n) split(function Bit#(half) times(Bit#(n) terms, Bit#(half) vector), Bit#(twice) terms, Bit#(n) vector)
      provisos (Add#(half, half, n), Add#(n, n, twice));
   Bit#(half) low = truncate(vector);
   Bit#(half) high = truncateLSB(vector);
   let middle = terms >> valueOf(half);
   let sums = terms ^ middle;
   let common = times(truncate(middle), low ^ high);
   return {times(truncate(sums >> valueOf(half)), high) ^ common, times(truncate(sums), low) ^ common};
endfunction

(* always_ready *)
interface HashProduct;
   // `late` must be the late terms of `h`.
   (* prefix = "", result = "y" *) method Block apply(Block x, Block h, LateTerms late);
endinterface

// A fifth split would save few gates, and lengthen the path.
(* synthesize, no_default_clock, no_default_reset *)
module mkHashProduct(HashProduct);
   method apply(x, h, late) = earlyTerms(split(split(split(split(schoolbook))), {1'b0, late, earlyTerms(h)}, reverseBits(x)));
endmodule

endpackage
