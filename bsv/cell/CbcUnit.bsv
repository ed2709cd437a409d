// The CBC unit (Mangard, Fig. 5): ECB or CBC around a cell engine, in both directions, at no cost
// in cycles. It keeps the engine's freedom: a block may enter while a result leaves, each at its
// own pace. Whether a request is ready depends on the other calls of that cycle.
//
// The chaining value is the IV, and then the last ciphertext. It lasts over changes of key and
// setting, and ECB leaves it alone.
package CbcUnit;

import Vector :: *;
import CellEngine :: *;
import Engine :: *;
import Selection :: *;
import Wiped :: *;

export Setting(..), CbcStatus(..), CbcUnit(..), mkCbcUnit;

typedef struct {
   Bool chained;  // CBC, not ECB
   Direction direction;
} Setting deriving (Bits, Eq);

typedef struct {
   Bool hasKey;
   Bool hasIv;
   Bool keyBegun;
   Bool ivBegun;
   Bool blockBegun;
   Bool owesResult;  // a whole block has entered, and its result has not wholly left
   Bool hasResult;
} CbcStatus deriving (Bits);

// Every value is four words, first word first.
interface CbcUnit;
   interface Put#(Word) key;
   interface Put#(Word) iv;       // ready while there is no block in the unit
   interface Put#(Word) request;  // ready once there is a key and, for CBC, an IV
   interface Get#(Word) response;

   // Ready while there is no block in the unit. After reset, the setting is ECB encryption.
   method Action configure(Setting wanted);
   (* always_ready *) method Setting setting;
   (* always_ready *) method CbcStatus status;

   // Wipes everything but the setting.
   (* always_ready *) method Action zeroize;
endinterface

(* always_ready *)
interface CbcRegister;
   method Vector#(4, Word) words;
   method Action shiftLeft(Vector#(4, Bool) moving, Word entering);
   method Action clear;
endinterface

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkCbcRegister(CbcRegister);
   Vector#(4, Selected#(32)) word <- replicateM(mkSelected(1));

   method words = map(contents, word);

   method Action shiftLeft(Vector#(4, Bool) moving, Word entering);
      for (Integer c = 0; c < 4; c = c + 1)
         if (moving[c]) word[c].take(0, c == 3 ? entering : word[c + 1]);
   endmethod

   method Action clear;
      for (Integer c = 0; c < 4; c = c + 1) word[c].clear;
   endmethod
endmodule

module mkCbcUnit#(CellEngine#(1) cells)(CbcUnit);
   // Ciphertext shifts into `chain`. In decryption, what that pushes out travels in `previous`
   // beside the block, to be added to its result.
   let chain <- mkCbcRegister;
   let previous <- mkCbcRegister;

   RWire#(Word) entering <- mkRWire;  // a word of an IV or of a block
   PulseWire ivTaken <- mkPulseWire;
   PulseWire requested <- mkPulseWire;
   PulseWire answered <- mkPulseWire;
   PulseWire configured <- mkPulseWire;
   PulseWire zeroized <- mkPulseWire;

   Reg#(Setting) chosen <- mkWipedRegTo(False, Setting { chained: False, direction: Encrypt });
   Reg#(UInt#(2)) ivWords <- mkWipedRegTo(zeroized, 0);
   Reg#(Bool) hasIv <- mkWipedRegTo(zeroized, False);

   let held = cells.occupancy;
   let result = cells.leftColumn;
   Bool encrypting = chosen == Setting { chained: True, direction: Encrypt };
   Bool decrypting = chosen == Setting { chained: True, direction: Decrypt };
   Bool owesResult = held.computing || held.columnsOut != 0;
   Bool empty = held.columnsIn == 0 && !owesResult;

   // The word of the last ciphertext that the next word of plaintext needs. It is either in
   // `chain`, short of its place by the words still to come, or leaving the engine now.
   UInt#(3) place = extend(held.columnsIn) + held.columnsOut;
   Word feedback = 0;
   for (Integer c = 0; c <= 4; c = c + 1)
      feedback = feedback | (encrypting && place == fromInteger(c) ? (c == 4 ? result : chain.words[c]) : 0);

   (* fire_when_enabled, no_implicit_conditions *)
   rule shift_chain;
      if (held.wiping) chain.clear;
      chain.shiftLeft(replicate(ivTaken || decrypting && requested || encrypting && answered),
                      encrypting && owesResult ? result : validValue(entering.wget));
   endrule

   // Zero in the other modes, so that adding it to their results does nothing.
   (* fire_when_enabled, no_implicit_conditions *)
   rule shift_previous;
      if (held.wiping || !decrypting) previous.clear;
      else previous.shiftLeft(movingColumns(held.columnsOut, answered, requested), chain.words[0]);
   endrule

   interface Put key;
      method Action put(Word word) = cells.engine.key.put(Key { keySize: Bits128, blockSize: Bits128, value: word });
   endinterface

   interface Put iv;
      method Action put(Word word) if (empty && !held.wiping);
         entering.wset(word);
         ivTaken.send;
         ivWords <= ivWords + 1;
         hasIv <= ivWords == 3;
      endmethod
   endinterface

   interface Put request;
      method Action put(Word word) if (ivWords == 0 && (hasIv || !chosen.chained) && !configured);
         entering.wset(word);
         requested.send;
         cells.engine.request.put(Request { direction: chosen.direction, data: word ^ feedback });
      endmethod
   endinterface

   interface Get response;
      method ActionValue#(Word) get;
         let word <- cells.engine.response.get;
         answered.send;
         return word ^ previous.words[0];
      endmethod
   endinterface

   method Action configure(Setting wanted) if (empty);
      chosen <= wanted;
      configured.send;
   endmethod

   method setting = chosen;

   method status = CbcStatus {
      hasKey: held.hasKey,
      hasIv: hasIv,
      keyBegun: held.keyBegun,
      ivBegun: ivWords != 0,
      blockBegun: held.columnsIn != 0,
      owesResult: owesResult,
      hasResult: held.columnsOut != 0
   };

   method Action zeroize;
      cells.engine.zeroize;
      zeroized.send;
   endmethod
endmodule

endpackage
