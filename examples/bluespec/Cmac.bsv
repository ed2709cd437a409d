// The message authentication code of SP 800-38B, around any engine of the library that takes whole
// blocks and keeps its key. The engine's guards do all the waiting, so nothing here knows its latency.
package Cmac;

import Engine :: *;

export Piece(..), Cmac(..), mkCmac;

// Sixteen bytes of a message, left-aligned. The last piece may have fewer, down to none.
typedef struct {
   Block data;
   UInt#(5) length;
   Bool last;
} Piece deriving (Bits);

interface Cmac;
   interface Put#(Key#(256)) key;
   interface Put#(Piece) message;
   interface Get#(Block) tag;
endinterface

typedef enum { NoKey, AskSubkey, AwaitSubkey, Ready, AwaitSum, AwaitTag } Phase deriving (Bits, Eq);

function Block doubled(Block x) = (x << 1) ^ (msb(x) == 1 ? 'h87 : 0);

function Block padded(Piece piece);
   UInt#(8) bits = 8 * extend(piece.length);
   return piece.data & ~('1 >> bits) | (1 << 127) >> bits;
endfunction

module mkCmac#(LoadedEngine#(256, 128) engine)(Cmac);
   Reg#(Phase) phase <- mkReg(NoKey);
   Reg#(Block) subkey <- mkRegU;
   Reg#(Block) sum <- mkReg(0);

   function Action encrypt(Block data) = engine.request.put(Request { direction: Encrypt, data: data });

   rule ask_subkey (phase == AskSubkey);
      encrypt(0);
      phase <= AwaitSubkey;
   endrule

   rule take_result (phase == AwaitSubkey || phase == AwaitSum);
      let result <- engine.response.get;
      if (phase == AwaitSubkey) subkey <= doubled(result);
      sum <= phase == AwaitSum ? result : 0;
      phase <= Ready;
   endrule

   // A new key abandons a message that has begun.
   interface Put key;
      method Action put(Key#(256) value) if (phase == NoKey || phase == Ready);
         engine.key.put(value);
         phase <= AskSubkey;
      endmethod
   endinterface

   interface Put message;
      method Action put(Piece piece) if (phase == Ready);
         Block mask = !piece.last ? 0 : (piece.length == 16 ? subkey : doubled(subkey));
         encrypt(sum ^ padded(piece) ^ mask);
         phase <= piece.last ? AwaitTag : AwaitSum;
      endmethod
   endinterface

   interface Get tag;
      method ActionValue#(Block) get if (phase == AwaitTag);
         let result <- engine.response.get;
         sum <= 0;
         phase <= Ready;
         return result;
      endmethod
   endinterface
endmodule

endpackage
