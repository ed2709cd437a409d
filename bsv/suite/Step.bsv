// The instruction set of the suite's datapath. A beat is worked off in one to five steps, each of
// which is first issued and then retired. All zeros does nothing.
package Step;

import Chaining :: *;

export EntryTerm(..), NonceTerm(..), MaskSource(..), Issue(..);
export ChainTerm(..), Destination(..), Emission(..), Retirement(..), Step(..), rest, readsNonce;

// The beat; or the beat moved along by the 2 or 6 bytes in which CCM encodes a length.
typedef enum { NoEntry, WholeEntry, EntryAfterTwo, EntryAfterSix } EntryTerm deriving (Bits, Eq);

typedef enum {
   NoNonce,
   WholeNonce,
   CounterBlock,  // with the number of this block of text added to its last 32 bits
   FirstBlock,    // CCM's B0, made from its first counter block
   StolenBytes    // the bytes beyond the end of the beat
} NonceTerm deriving (Bits, Eq);

typedef enum {
   NoMask,
   SameMask,
   EntryMask,
   PaddedEntry,    // with a one bit after its last byte, for CMAC
   EntryAndOne,    // GCM's J0, from an IV of 12 bytes
   FlaggedEntry,   // CCM's first counter block
   EncodedLength,  // of CCM's associated data
   EntryTail,      // what that encoding pushes into the next block
   LengthBlock,    // the last that GHASH takes
   NonceMask
} MaskSource deriving (Bits, Eq);

// On issue, the XOR of three terms may go to the engine, and the mask register is loaded.
typedef struct {
   Bool calls;
   Bool addsChain;
   EntryTerm entry;
   NonceTerm nonce;
   MaskSource mask;
} Issue deriving (Bits);

typedef enum { SameChain, NoChain, Incremented, DoubledForCmac, DoubledForXts } ChainTerm deriving (Bits, Eq);

// `ToProduct` multiplies by the hash subkey, into the chain register.
typedef enum { ToChain, ToNonce, ToHashKey, ToProduct } Destination deriving (Bits, Eq);

// A verdict says whether what would have been emitted is zero.
typedef enum { Silent, Data, Verdict } Emission deriving (Bits, Eq);

// On retirement, the XOR of up to three terms goes to a destination, and the engine's result may be
// emitted with the mask and the chain register added. `keep` trims the result in both.
typedef struct {
   Bool awaits;
   ChainTerm chain;
   Bool addsMask;
   Bool addsResult;
   Destination destination;
   Bool dropsChain;
   Bool dropsNonce;

   Emission emission;
   Bool showsMask;
   Bool showsChain;
   Keep keep;
   Bool last;
   Bool closes;
   Bool ragged;
} Retirement deriving (Bits);

typedef struct {
   Issue issue;
   Retirement retire;
   Bool more;  // the beat has another step
} Step deriving (Bits);

Step rest = unpack(0);

function Bool readsNonce(Issue issue) = issue.nonce != NoNonce || issue.mask == NonceMask;

endpackage
