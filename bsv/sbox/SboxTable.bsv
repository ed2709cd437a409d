// The S-box and its inverse as tables of 256 bytes, computed at elaboration.
package SboxTable;

import Vector :: *;
import Engine :: *;
import Field :: *;

export sboxEntries, invSboxEntries, sboxTable, invSboxTable;

// FIPS-197 equation 5.3.
function Byte affine(Byte b);
   Bit#(16) twice = {b, b};
   return b ^ twice[11:4] ^ twice[12:5] ^ twice[13:6] ^ twice[14:7] ^ 8'h63;
endfunction

// Calls `place(x, S(x))` for the index and the value of each entry. The powers of 3 are all the
// nonzero bytes, and the inverse of 3^i is 3^(255 - i), so no entry takes a multiplication.
function Vector#(256, Byte) tabulate(function Tuple2#(Byte, Byte) place(Byte x, Byte y));
   Byte powers[256];
   powers[0] = 1;
   for (Integer i = 1; i < 256; i = i + 1)
      powers[i] = powers[i - 1] ^ xtime(powers[i - 1]);

   Vector#(256, Byte) entries = newVector;
   for (Integer i = 0; i < 256; i = i + 1) begin
      match {.index, .entry} = i == 0 ? place(0, affine(0)) : place(powers[i], affine(powers[255 - i]));
      entries[index] = entry;
   end
   return entries;
endfunction

Vector#(256, Byte) sboxEntries = tabulate(tuple2);
Vector#(256, Byte) invSboxEntries = tabulate(flip(tuple2));

function Byte sboxTable(Byte x) = sboxEntries[x];
function Byte invSboxTable(Byte x) = invSboxEntries[x];

endpackage
