// MixColumns and its inverse on one column, as shallow XOR networks.
package Mix;

import Vector :: *;
import Engine :: *;
import Field :: *;
import State :: *;

export mixColumn, invMixColumn, sharedMixColumn;

function Word byRow(function Byte row(Byte a, Byte b, Byte c, Byte d), Word column);
   Vector#(4, Byte) s = split(column);
   function Byte at(Integer r) = row(s[r], s[mod(r + 1, 4)], s[mod(r + 2, 4)], s[mod(r + 3, 4)]);
   Vector#(4, Byte) rows = genWith(at);
   return concatenate(rows);
endfunction

// 2a + 3b + c + d. The four sums of neighbours serve two rows each.
function Word mixColumn(Word column);
   function Byte row(Byte a, Byte b, Byte c, Byte d) = xtime(a ^ b) ^ (b ^ (c ^ d));
   return byRow(row, column);
endfunction

// 14a + 11b + 13c + 9d = 9(a + b + c + d) + 4(a + c) + 2(a + b) + a. All rows share the first
// term, and two rows the second.
function Word invMixColumn(Word column);
   function Byte row(Byte a, Byte b, Byte c, Byte d);
      let all = (a ^ c) ^ (b ^ d);
      return (xtime(xtime(xtime(all))) ^ all) ^ (xtime(xtime(a ^ c)) ^ (xtime(a ^ b) ^ a));
   endfunction
   return byRow(row, column);
endfunction

// InvMixColumns is MixColumns after a multiplication by 4x^2 + 5, which is left out to encrypt.
// Smaller than the two networks above together, and deeper than either.
function Word sharedMixColumn(Direction direction, Word column);
   function Byte row(Byte a, Byte b, Byte c, Byte d) = a ^ xtime(xtime(direction == Decrypt ? a ^ c : 0));
   return mixColumn(byRow(row, column));
endfunction

endpackage
