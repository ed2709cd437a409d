// Rijndael's three lengths, counted in 32-bit columns: Nk for a key and Nb for a block.
package Columns;

import Engine :: *;

export byColumns;

// Builds `f` for each of the three lengths, and selects one at run time.
function t byColumns(Size size, function t f(Integer columns));
   return size == Bits128 ? f(4) : size == Bits192 ? f(6) : f(8);
endfunction

endpackage
