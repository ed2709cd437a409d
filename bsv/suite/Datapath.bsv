// The suite's secret registers, and the stage in which a step is retired. One bus feeds them all.
// It also goes straight on into the next call of the engine, so that feedback costs no cycle.
package Datapath;

import Vector :: *;
import AndOrReg :: *;
import Chaining :: *;
import Engine :: *;
import Ghash :: *;
import Message :: *;
import Sides :: *;
import State :: *;
import Step :: *;
import Wiped :: *;

export SuiteDatapath(..), mkSuiteDatapath;

interface SuiteDatapath;
   // Whether a step can be issued: the one before retires in this cycle, and leaves ready what this one reads.
   method Bool admits(Issue issue);
   method Action accept(Retirement step, Block mask);
   method Block nextChain;
   method Block nonce;
   method Block mask;

   interface Get#(Result) response;
   method Bool working;
   method Bool owesResult;

   // The chain register and the nonce register. The actions are for when it is not working.
   method Vector#(8, Word) saved;
   method Action restore(UInt#(3) index, Word word);
   method Action dropContext;
   method Action dropHashKey;
endinterface

// SP 800-38B and IEEE 1619 multiply by x in one field, with their bytes in opposite orders.
function Block doubled(Block block) = block << 1 ^ gated(msb(block) == 1, 'h87);

// While `spoiled`, every result is empty of data and marked wrong.
module mkSuiteDatapath#(BlockSide#(128) engine, Bool spoiled, Bool wipe)(SuiteDatapath);
   Reg#(Bool) occupied <- mkWipedReg(wipe);
   Reg#(Retirement) step <- mkWipedReg(wipe);
   Reg#(Block) addend <- mkWipedReg(wipe);

   Reg#(Block) chain <- mkWipedReg(wipe);
   Reg#(Block) nonceBlock <- mkWipedReg(wipe);
   Reg#(Block) hashKey <- mkWipedReg(wipe);

   // The product grows in the chain register. `turn` has a bit for the digit that is being taken.
   Reg#(Block) multiplicand <- mkWipedReg(wipe);
   Reg#(Bit#(8)) turn <- mkWipedReg(wipe);
   DigitProduct multiplier <- mkDigitProduct;

   RWire#(Tuple2#(Retirement, Block)) issued <- mkRWire;
   RWire#(Tuple2#(UInt#(3), Word)) restored <- mkRWire;
   PulseWire ciphered <- mkPulseWire;
   PulseWire retiring <- mkPulseWireOR;
   PulseWire contextDropped <- mkPulseWire;
   PulseWire hashKeyDropped <- mkPulseWire;

   Bool multiplying = turn != 0;
   Bool ripe = occupied && !multiplying && (!step.awaits || ciphered);
   function Bool stores(Destination destination) = retiring && step.destination == destination;

   // The engine's result comes late in the cycle, and so is added last.
   Block chainTerm = gated(step.chain == SameChain, chain) | gated(step.chain == Incremented, chain + 1)
                   | gated(step.chain == DoubledForCmac, doubled(chain))
                   | gated(step.chain == DoubledForXts, reverseBytes(doubled(reverseBytes(chain))));
   Block bus = chainTerm ^ gated(step.addsMask, addend) ^ keptBytes(gated(step.addsResult, step.keep), engine.result);
   Block shown = gated(step.showsMask, addend) ^ gated(step.showsChain, chain) ^ engine.result;

   // The next value of a register whose words, from `first` on, software can restore.
   function Block restorable(Integer first, Bool loads, Bool holds, Block held);
      Vector#(4, Word) words = split(held);
      match {.index, .word} = validValue(restored.wget);
      for (Integer i = 0; i < 4; i = i + 1) begin
         Bool written = isValid(restored.wget) && index == fromInteger(first + i);
         words[i] = gated(holds && !written && !contextDropped, words[i]) | gated(written, word);
      end
      return concatenate(words) | gated(loads, bus);
   endfunction

   (* fire_when_enabled *)
   rule see_result (peekGet(engine.response) == engine.result);
      ciphered.send;
   endrule

   (* fire_when_enabled *)
   rule retire_silently (ripe && step.emission == Silent);
      retiring.send;
   endrule

   (* fire_when_enabled *)
   rule take_result (retiring && step.awaits);
      let taken <- engine.response.get;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule take_step (isValid(issued.wget) || retiring);
      match {.next, .nextAddend} = validValue(issued.wget);
      occupied <= isValid(issued.wget);
      step <= isValid(issued.wget) ? next : rest.retire;
      if (isValid(issued.wget)) addend <= nextAddend;
   endrule

   // Between multiplications the digit is zero, and so is its product.
   (* fire_when_enabled, no_implicit_conditions *)
   rule carry_chain;
      Vector#(8, Digit) digits = unpack(hashKey);
      Digit digit = fold(\| , zipWith(gated, unpack(turn), digits));
      Bool drops = retiring && step.dropsChain;
      chain <= restorable(0, stores(ToChain) && !drops, !stores(ToChain) && !stores(ToProduct) && !drops,
                          chain ^ multiplier.apply(digit, multiplicand));
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule multiply;
      multiplicand <= gated(stores(ToProduct), bus) | gated(multiplying, byDigitPower(multiplicand));
      turn <= {pack(stores(ToProduct)), turn[7:1]};
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule carry_nonce;
      nonceBlock <= restorable(4, stores(ToNonce), !stores(ToNonce) && !(retiring && step.dropsNonce), nonceBlock);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule carry_hash_key;
      hashKey <= gated(stores(ToHashKey), bus) | gated(!stores(ToHashKey) && !hashKeyDropped, hashKey);
   endrule

   method Bool admits(Issue issue) =
      (!occupied || retiring) && !(issue.addsChain && (step.destination != ToChain || step.dropsChain))
      && !(readsNonce(issue) && (step.destination == ToNonce || step.dropsNonce));
   method Action accept(Retirement next, Block nextAddend) = issued.wset(tuple2(next, nextAddend));
   method nextChain = bus;
   method nonce = nonceBlock;
   method mask = addend;

   interface Get response;
      method ActionValue#(Result) get if (ripe && step.emission != Silent);
         retiring.send;
         Bool judges = step.emission == Verdict;
         Keep keep = gated(!judges, step.keep);
         return Result { data: keptBytes(gated(!spoiled, keep), shown), keep: keep, last: step.last, closes: step.closes,
                         wrong: spoiled || judges && keptBytes(step.keep, shown) != 0, ragged: step.ragged };
      endmethod
   endinterface

   method working = occupied || multiplying;
   method owesResult = step.emission != Silent;

   method saved = split({chain, nonceBlock});
   method Action restore(UInt#(3) index, Word word) = restored.wset(tuple2(index, word));
   method dropContext = contextDropped.send;
   method dropHashKey = hashKeyDropped.send;
endmodule

endpackage
