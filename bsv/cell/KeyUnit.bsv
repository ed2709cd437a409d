// The key unit (Mangard, section 3.3): a key generator, and stores that it can be saved to and
// loaded from in one cycle.
package KeyUnit;

import Vector :: *;
import Engine :: *;
import KeyChoice :: *;
import KeyGenerator :: *;
import Moment :: *;
import State :: *;
import WideKeyGenerator :: *;

export KeyChoice(..), KeySizes, KeyUnit(..), mkKeyUnit;

typedef KeyChoice KeySizes;

// `save` takes the generator's key as it was at the start of the cycle. The rest is as in KeyGenerator.
interface KeyUnit#(numeric type stores);
   method Block roundKey;
   method Action shiftIn(Size size, Word word);
   method Action fetch(UInt#(TLog#(stores)) index);
   method Action save(Vector#(stores, Bool) where);
   method Action clear;
   method Word toSubstitute(Moment now);
   method Action step(Moment now, Word substituted);
endinterface

(* always_ready *)
interface KeyStore;
   method Action save(Block x);
   method Block saved;
endinterface

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module mkKeyStore(KeyStore);
   Reg#(Block) value <- mkRegU;

   method save = value._write;
   method saved = value;
endmodule

module mkStored#(KeyGenerator#(n) generator)(KeyUnit#(stores)) provisos (Mul#(halves, 128, n));
   Vector#(stores, Vector#(halves, KeyStore)) store <- replicateM(replicateM(mkKeyStore));

   Vector#(halves, Block) window = split(generator.window);
   function Block saved(KeyStore half) = half.saved;

   method roundKey = window[0];
   method shiftIn = generator.shiftIn;

   method Action fetch(UInt#(TLog#(stores)) index);
      generator.load(concatenate(map(saved, store[index])));
   endmethod

   method Action save(Vector#(stores, Bool) where);
      for (Integer s = 0; s < valueOf(stores); s = s + 1)
         for (Integer h = 0; h < valueOf(halves); h = h + 1)
            if (where[s]) store[s][h].save(window[h]);
   endmethod

   method clear = generator.clear;
   method toSubstitute = generator.toSubstitute;
   method step = generator.step;
endmodule

module mkKeyUnit#(Sboxes sboxes, KeySizes sizes)(KeyUnit#(stores));
   if (sizes == Only128) begin
      let generator <- sboxes == FourSboxes ? mkStandardKeyGenerator : mkFastKeyGenerator;
      (* hide *) let _unit <- mkStored(generator);
      return _unit;
   end else if (sboxes == FourSboxes) begin
      let generator <- mkWideKeyGenerator;
      (* hide *) let _unit <- mkStored(generator);
      return _unit;
   end else
      return error("AllSizes makes a key word a cycle, which needs the longer rounds of FourSboxes");
endmodule

endpackage
