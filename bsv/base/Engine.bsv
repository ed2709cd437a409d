// What every engine looks like to a Bluespec user. Keys and blocks are bit strings in FIPS-197's
// order: byte 0 is the most significant, and a short value is left-aligned.
package Engine;

import ClientServer :: *;
import GetPut :: *;

export Byte, Word, Block, Direction(..), Size(..), Key(..), Request(..), KeyedBlock(..);
export LoadedEngine(..), KeyedEngine;
export ClientServer :: *, GetPut :: *;

typedef Bit#(8) Byte;
typedef Bit#(32) Word;
typedef Bit#(128) Block;

typedef enum { Encrypt, Decrypt } Direction deriving (Bits, Eq, FShow);

// The length of a key or a block. Loading a key of NoSize leaves the engine without one.
typedef enum { Bits128, Bits192, Bits256, NoSize } Size deriving (Bits, Eq, FShow);

// One beat of a key. An engine with a single key or block size ignores that field.
typedef struct {
   Size keySize;
   Size blockSize;
   Bit#(n) value;
} Key#(numeric type n) deriving (Bits);

// One beat of a block. A one-way engine ignores the direction.
typedef struct {
   Direction direction;
   Bit#(n) data;
} Request#(numeric type n) deriving (Bits);

typedef struct {
   Block key;
   Block data;
} KeyedBlock deriving (Bits);

// An engine that keeps its key. A key applies to every request of a later cycle, and requests
// wait while there is none. Responses come in order.
interface LoadedEngine#(numeric type keyWidth, numeric type dataWidth);
   interface Put#(Key#(keyWidth)) key;
   interface Put#(Request#(dataWidth)) request;
   interface Get#(Bit#(dataWidth)) response;

   // Wipes the key and every block in flight, whatever else is called in this cycle.
   method Action zeroize;
endinterface

// An AES-128 encryptor that takes a key with each block.
typedef Server#(KeyedBlock, Block) KeyedEngine;

endpackage
