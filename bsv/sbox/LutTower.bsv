// Written by the search in search/, as docs/sboxes.md describes. Do not edit.
package LutTower;

import BuildVector :: *;
import Vector :: *;

export intoTower, outOfTower, highSquareFactor, lowSquareFactor;

// Row i selects the bits that sum to bit i. The way out includes the S-box's linear map.
Vector#(8, Bit#(8)) intoTower = vec('h18, 'he0, 'ha5, 'h1c, 'h53, 'hd8, 'h26, 'h66);
Vector#(8, Bit#(8)) outOfTower = vec('h14, 'h38, 'he1, 'h40, 'ha3, 'h08, 'h29, 'h58);

// The norm of (h, l) is h * l + highSquareFactor * h^2 + lowSquareFactor * l^2.
Bit#(4) highSquareFactor = 'hd;
Bit#(4) lowSquareFactor = 'h6;

endpackage
