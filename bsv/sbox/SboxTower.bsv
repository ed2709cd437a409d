// The S-box as gates, by inversion in a tower of subfields. The small ones have the least area; the
// fast ones give a whole round the least product of area and delay. The shared ones take a
// Direction before the byte. docs/sboxes.md says how the networks were found.
package SboxTower;

import GatesFast :: *;
import GatesFastInverse :: *;
import GatesFastShared :: *;
import GatesSmall :: *;
import GatesSmallInverse :: *;
import GatesSmallShared :: *;

export sboxSmall, invSboxSmall, sharedSboxSmall;
export sboxFast, invSboxFast, sharedSboxFast;

endpackage
