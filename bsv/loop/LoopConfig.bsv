// What the loop generator can be asked for, and what follows from the answer.
package LoopConfig;

import Engine :: *;
import RoundConfig :: *;

export Ends(..), Loop(..), isSingleCycle, ringLevels, exitLevels, laps, loopProblem;
export RoundConfig :: *;

// Where the first and the last key addition are done.
typedef enum {
   Outside,  // on adders of their own (Standaert's Fig. 7a)
   Inside    // on the round's adder, which takes an eleventh lap (Fig. 7b)
} Ends deriving (Eq);

typedef struct {
   RoundConfig round;   // here a Balanced S-box may also have no level: a whole round in a cycle
   Bool feedbackStage;  // a register between the key addition and the input multiplexer
   Ends ends;
   Bool backpressure;   // without it the ring never stalls, and a response not taken at once is lost
} Loop;

function Bool isSingleCycle(Loop core) = core.round.sbox == tagged Balanced 0;

// The register levels of one lap, and so the number of blocks that can be in flight.
function Integer ringLevels(Loop core) = roundLevels(core.round) + (core.feedbackStage ? 1 : 0);

// How far a block gets in its last lap.
function Integer exitLevels(Loop core) = core.ends == Outside ? lastRoundLevels(core.round) : 1;

function Integer laps(Loop core) = core.ends == Outside ? 10 : 11;

function Maybe#(String) loopProblem(Loop core);
   let isPlain = core.round.addition == OneLevel && !core.round.shiftStage && !core.feedbackStage;
   if (isSingleCycle(core) && !(isPlain && core.ends == Outside))
      return tagged Valid ("a round in a single cycle has a OneLevel addition, Outside ends, "
                           + "and neither shiftStage nor feedbackStage");
   else if (core.ends == Inside && !isPlain)
      return tagged Valid ("Inside ends put a multiplexer between MixColumns and the key addition, so they need "
                           + "a OneLevel addition, and neither shiftStage nor feedbackStage");
   else
      return isSingleCycle(core) ? tagged Invalid : roundProblem(core.round, Encrypt);
endfunction

endpackage
