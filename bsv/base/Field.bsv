// Multiplication by x in GF(2^8), as FIPS-197 section 4.2 defines it, and the round constants.
package Field;

import Engine :: *;

export xtime, roundConstant;

function Byte xtime(Byte a) = (a << 1) ^ (msb(a) == 1 ? 8'h1b : 0);

// The first byte of Rcon[j], for j from 1.
function Byte roundConstant(Integer j) = j == 1 ? 1 : xtime(roundConstant(j - 1));

endpackage
