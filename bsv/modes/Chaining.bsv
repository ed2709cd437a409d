// The five confidentiality modes of SP 800-38A, as one shape: a block enters the cipher, a mask is
// added to what comes out, and a chaining value carries over to the next block.
package Chaining;

import Vector :: *;
import Engine :: *;

export Mode(..), Operation(..), Keep, Beat(..);
export keptBytes, vetted, cipherInput, outputMask, fedForward, feedsBack, fedBack;

typedef enum { Ecb, Cbc, Cfb, Ofb, Ctr } Mode deriving (Bits, Eq, FShow);

typedef struct {
   Mode mode;
   Direction direction;
} Operation deriving (Bits, Eq, FShow);

// A bit for each byte of a block, byte 0 in the most significant.
typedef Bit#(16) Keep;

// One block of a message. Only the last may be short, and only in CFB, OFB and CTR; it may be empty
// in any mode. The result of any other beat is empty and marked ragged.
typedef struct {
   Block data;
   Keep keep;
   Bool last;
   Bool ragged;
} Beat deriving (Bits, Eq, FShow);

function Block keptBytes(Keep keep, Block data);
   Vector#(16, Bit#(1)) bits = unpack(keep);
   Vector#(16, Byte) lanes = map(signExtend, bits);
   return data & pack(lanes);
endfunction

// The beat with no data outside the bytes it keeps, and none at all if the mode does not allow it.
function Beat vetted(Mode mode, Beat beat);
   Bool prefix = ((beat.keep << 1) & ~beat.keep) == 0;
   Bool mayBeShort = mode != Ecb && mode != Cbc;
   Bool allowed = beat.keep == '1 || beat.last && (beat.keep == 0 || mayBeShort && prefix);
   Keep keep = allowed ? beat.keep : 0;
   return Beat { data: keptBytes(keep, beat.data), keep: keep, last: beat.last, ragged: !allowed };
endfunction

function Request#(128) cipherInput(Operation operation, Block chain, Block data);
   return case (operation.mode)
      Ecb: Request { direction: operation.direction, data: data };
      Cbc: Request { direction: operation.direction, data: operation.direction == Encrypt ? data ^ chain : data };
      default: Request { direction: Encrypt, data: chain };
   endcase;
endfunction

// What is added to the cipher's output.
function Block outputMask(Operation operation, Block chain, Block data);
   return case (operation.mode)
      Ecb: 0;
      Cbc: (operation.direction == Decrypt ? chain : 0);
      default: data;
   endcase;
endfunction

// The next chaining value, where the input alone gives it.
function Block fedForward(Operation operation, Block chain, Block data);
   return case (operation.mode)
      Ecb: chain;
      Ctr: (chain + 1);
      default: data;
   endcase;
endfunction

// Whether the next chaining value comes from the cipher, so that a block must wait for the one before.
function Bool feedsBack(Operation operation);
   return operation.mode == Ofb
          || operation.direction == Encrypt && (operation.mode == Cbc || operation.mode == Cfb);
endfunction

// That value: the key stream in OFB, otherwise the ciphertext.
function Block fedBack(Operation operation, Block mask, Block result);
   return operation.mode == Ofb ? result ^ mask : result;
endfunction

endpackage
