// Where a cell engine is in its work on a block: what the sequencer tells the data and key units.
package Moment;

import Engine :: *;

export Sboxes(..), Round, Phase, Moment(..), lastPhase, lastRound, lastKeyWord;

typedef enum { FourSboxes, SixteenSboxes } Sboxes deriving (Eq);

// Rounds count up from 1 in both directions. Round 0 is the initial key addition.
typedef UInt#(4) Round;

// The cycle within a round, from 0.
typedef UInt#(3) Phase;

typedef struct {
   Size size;
   Direction direction;
   Round round;
   Phase phase;
} Moment deriving (Bits);

// The cycle of MixColumns. In those before it, the state passes through the S-boxes.
function Integer lastPhase(Sboxes sboxes) = sboxes == FourSboxes ? 5 : 2;

function Round lastRound(Size size) = size == Bits128 ? 10 : size == Bits192 ? 12 : 14;

// Nk - 1
function UInt#(3) lastKeyWord(Size size) = size == Bits128 ? 3 : size == Bits192 ? 5 : 7;

endpackage
