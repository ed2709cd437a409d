// GF(2^8) as FIPS-197 section 4 defines it, and the constants that follow from it. Everything but
// `xtime` is meant for elaboration time.
package Field;

import Engine :: *;

export xtime, times, sboxEntry, invSboxEntry, roundConstant;

function Byte xtime(Byte a) = (a << 1) ^ (msb(a) == 1 ? 8'h1b : 0);

function Byte times(Byte a, Byte b);
   Byte product = 0;
   for (Integer i = 7; i >= 0; i = i - 1)
      product = xtime(product) ^ (b[i] == 1 ? a : 0);
   return product;
endfunction

// a^254, which is the inverse of a, and 0 for 0.
function Byte reciprocal(Byte a);
   Byte result = 1;
   for (Integer i = 1; i < 8; i = i + 1) begin
      a = times(a, a);
      result = times(result, a);
   end
   return result;
endfunction

function Byte rotated(Byte a, Integer by) = (a << by) | (a >> (8 - by));

function Byte sboxEntry(Byte a);
   let b = reciprocal(a);
   return b ^ rotated(b, 1) ^ rotated(b, 2) ^ rotated(b, 3) ^ rotated(b, 4) ^ 8'h63;
endfunction

function Byte invSboxEntry(Byte a) = reciprocal(rotated(a, 1) ^ rotated(a, 3) ^ rotated(a, 6) ^ 8'h05);

// The first byte of Rcon[j], for j from 1.
function Byte roundConstant(Integer j) = j == 1 ? 1 : xtime(roundConstant(j - 1));

endpackage
