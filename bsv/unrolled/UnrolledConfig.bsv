// What the unrolled generator can be asked for, and what follows from the answer.
package UnrolledConfig;

import List :: *;
import Engine :: *;
import KeyChoice :: *;
import RoundConfig :: *;

export Directions(..), KeyChoice(..), KeySizes, Keying(..), KeyStep(..), Unrolled(..);
export rounds, depth, latency, isSkipped, unrolledProblem;
export RoundConfig :: *;

typedef enum {
   EncryptOnly,
   DecryptOnly,  // by the Equivalent Inverse Cipher
   Duplex,       // the two above side by side, on one key expansion
   Shared        // one datapath whose rounds go either way, by the Inverse Cipher
} Directions deriving (Eq);

typedef KeyChoice KeySizes;
typedef enum { PerBlock, Loaded } Keying deriving (Eq);

// How long each stored round key takes to make. In one cycle, that is a longer path than a pipelined round has.
typedef enum { OneCycle, TwoCycles } KeyStep deriving (Eq);

typedef struct {
   RoundConfig round;
   Directions directions;
   KeySizes keySizes;
   Keying keying;
   Bool backpressure;  // without it the pipeline never stalls, and a response not taken at once is lost
} Unrolled;

function Integer rounds(Unrolled core) = core.keySizes == AllSizes ? 14 : 10;

// The register levels of round r, from 1.
function Integer depth(Unrolled core, Integer r) = r == rounds(core) ? lastRoundLevels(core.round) : roundLevels(core.round);

// With the longest key: the rounds, and the output register.
function Integer latency(Unrolled core) = foldr(\+ , 1, map(depth(core), upto(1, rounds(core))));

// A short key passes over some of the fourteen rounds. They lie symmetrically, so that whatever the
// key's size, round r encrypts with stored key r and decrypts with stored key 14 - r.
function Bool isSkipped(Unrolled core, Size size, Integer r);
   return core.keySizes == AllSizes && case (r)
      1, 13: (size != Bits256);
      3, 11: (size == Bits128);
      default: False;
   endcase;
endfunction

function Maybe#(String) unrolledProblem(Unrolled core);
   let round = core.round;
   if (core.keying == PerBlock && core.directions != EncryptOnly)
      return tagged Valid "decryption starts from the last round key, so it needs Loaded keying";
   else if (core.keying == PerBlock && core.keySizes == AllSizes)
      return tagged Valid "a key that comes with its block has 128 bits, so AllSizes needs Loaded keying";
   else if (core.directions != Shared)
      return roundProblem(round, core.directions == EncryptOnly ? Encrypt : Decrypt);
   else if (round.sbox != TwoWayTower || round.shiftStage || round.addition != OneLevel)
      return tagged Valid "a Shared round has a TwoWayTower S-box, no shiftStage and a OneLevel addition";
   else if (core.keySizes == Only128)
      return tagged Valid "a TwoWayTower S-box has no pipelined key round, so Shared needs AllSizes";
   else
      return tagged Invalid;
endfunction

endpackage
