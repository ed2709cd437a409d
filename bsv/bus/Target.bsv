// A block of 32-bit registers as every bus sees it, so that registers are written once and put on
// any bus.
package Target;

import Engine :: *;

export Address, Access(..), Outcome(..), Reply(..), Target(..);
export waiting, refused, accepted, answered;

typedef Bit#(8) Address;

// A read, or a write of a whole word.
typedef struct {
   Bool write;
   Address address;
   Word data;
} Access deriving (Bits);

// Only an accepted access has an effect. One that waits is requested again in the next cycle.
typedef enum { Wait, Accept, Refuse } Outcome deriving (Bits, Eq, FShow);

// The data is zero except in an accepted read.
typedef struct {
   Outcome outcome;
   Word data;
} Reply deriving (Bits);

function Reply answered(Word data) = Reply { outcome: Accept, data: data };
Reply accepted = answered(0);
Reply refused = Reply { outcome: Refuse, data: 0 };
Reply waiting = Reply { outcome: Wait, data: 0 };

interface Target;
   // While this is not ready, every access waits.
   method Action request(Access access);

   // Answers the request of the same cycle.
   method Reply reply;
endinterface

endpackage
