// Gathers keys, IVs and blocks from 32-bit writes. One thing is gathered at a time, and nothing
// leaves until it is whole, so a half-written value cannot be used. A key stays here only until the
// engine takes it.
package Loader;

import Vector :: *;
import Engine :: *;
import State :: *;
import Wiped :: *;

export Gathering(..), Loader(..), mkLoader;

typedef enum { Nothing, KeyWords, IvWords, BlockWords } Gathering deriving (Bits, Eq);

interface Loader;
   // What is half-written.
   method Gathering gathering;

   method Action addKeyWord(Size size, Word word);
   method Action sideload(Size size, Bit#(256) key);
   interface Get#(Key#(256)) key;
   method Bool handingOver;
   method Bool hasKey;
   method Bool sideloaded;

   // An IV or a block is whole with the word that is added while `needsOneWord`.
   method Action addWord(Gathering what, Word word);
   method Bool needsOneWord;
   method Block completedBy(Word word);

   method Bool hasIv;
   method Action spendIv;
endinterface

module mkLoader#(Bool wipe)(Loader);
   PulseWire handedOver <- mkPulseWire;
   PulseWire ivSpent <- mkPulseWire;

   Vector#(8, Reg#(Word)) words <- replicateM(mkWipedReg(wipe || handedOver));
   Reg#(UInt#(3)) count <- mkWipedReg(wipe);
   Reg#(Gathering) open <- mkWipedReg(wipe);

   Reg#(Size) keySize <- mkWipedReg(wipe);
   Reg#(Bool) keyWaiting <- mkWipedReg(wipe || handedOver);
   Reg#(Bool) keyValid <- mkWipedReg(wipe);
   Reg#(Bool) keySideloaded <- mkWipedReg(wipe);
   Reg#(Bool) ivValid <- mkWipedReg(wipe || ivSpent);

   function Action append(Gathering what, Word word, Bool last) = action
      words[count] <= word;
      count <= last ? 0 : count + 1;
      open <= last ? Nothing : what;
   endaction;

   function Action noteKey(Size size, Bool whole, Bool fromPort) = action
      keySize <= size;
      keyWaiting <= whole;
      keyValid <= whole;
      keySideloaded <= fromPort;
   endaction;

   method gathering = open;

   method Action addKeyWord(Size size, Word word);
      Bool last = count == (size == Bits128 ? 3 : size == Bits192 ? 5 : 7);
      append(KeyWords, word, last);
      noteKey(size, last, False);
   endmethod

   method Action sideload(Size size, Bit#(256) value);
      writeVReg(words, split(value));
      noteKey(size, True, True);
   endmethod

   interface Get key;
      method ActionValue#(Key#(256)) get if (keyWaiting);
         handedOver.send;
         return Key { keySize: keySize, blockSize: Bits128, value: concatenate(readVReg(words)) };
      endmethod
   endinterface

   method handingOver = keyWaiting;
   method hasKey = keyValid;
   method sideloaded = keySideloaded;

   method Action addWord(Gathering what, Word word);
      append(what, word, count == 3);
      if (what == IvWords) ivValid <= count == 3;
   endmethod
   method needsOneWord = count == 3;
   method completedBy(word) = {words[0], words[1], words[2], word};

   method hasIv = ivValid;
   method spendIv = ivSpent.send;
endmodule

endpackage
