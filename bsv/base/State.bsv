// The state as FIPS-197 indexes it. `pack` puts element 0 of a Vector in the low bits; `split`
// and `concatenate` put it in the high bits, as the standard does.
package State;

import Vector :: *;
import Engine :: *;

export split, concatenate, eachByte, eachColumn, rotWord, shiftRows, invShiftRows;

function Vector#(n, Bit#(width)) split(Bit#(total) bits) provisos (Mul#(n, width, total));
   return reverse(unpack(bits));
endfunction

function Bit#(total) concatenate(Vector#(n, Bit#(width)) parts) provisos (Mul#(n, width, total));
   return pack(reverse(parts));
endfunction

function Bit#(total) eachByte(function Byte f(Byte b), Bit#(total) bits) provisos (Mul#(n, 8, total));
   Vector#(n, Byte) bytes = unpack(bits);
   return pack(map(f, bytes));
endfunction

function Bit#(total) eachColumn(function Word f(Word w), Bit#(total) bits) provisos (Mul#(n, 32, total));
   Vector#(n, Word) columns = unpack(bits);
   return pack(map(f, columns));
endfunction

function Word rotWord(Word w) = {w[23:0], w[31:24]};

// Rotates row r to the left by r * step columns.
function Block rotateRows(Integer step, Block state);
   Vector#(16, Byte) bytes = split(state);
   function Byte source(Integer i) = bytes[mod(i + 4 * step * mod(i, 4), 16)];
   Vector#(16, Byte) rotated = genWith(source);
   return concatenate(rotated);
endfunction

function Block shiftRows(Block state) = rotateRows(1, state);
function Block invShiftRows(Block state) = rotateRows(3, state);

endpackage
