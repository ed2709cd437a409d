// Two small functions that all of the suite uses.
package Wiring;

import Vector :: *;
import Engine :: *;
import State :: *;

export gated, reverseBytes;

// A term of an AND-OR or of an XOR. Those are smaller than multiplexers, and bsc leaves them as they are written.
function Bit#(n) gated(Bool open, Bit#(n) bits) = bits & (open ? '1 : 0);

function Bit#(total) reverseBytes(Bit#(total) bits) provisos (Mul#(n, 8, total));
   Vector#(n, Byte) bytes = unpack(bits);
   return concatenate(bytes);
endfunction

endpackage
