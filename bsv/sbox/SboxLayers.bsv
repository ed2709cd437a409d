// The composite-field S-box in layers, between which registers can go. A byte is a pair (h, l) over
// GF(2^4); its inverse is linear in h / n and l / n, where n is the pair's norm. Each row is an
// S-box, and a layer is defined only on what the one before it can produce.
//
//   For FPGAs (Standaert)     toTower, normTerms, sumNorm, invertNorm, scaleTerms, sumScaled, fromTower
//   Small, two-way (Mangard)  sharedFront, sharedBack
//   Fast, in two              fastFront, fastBack
//   Fast, in three            fastNorm, fastQuotient, fastAffine
//
// Every bit of the first row's layers depends on at most four bits, so each layer is one LUT deep.
// The last layer of a fast row is short, to share its cycle with MixColumns.
package SboxLayers;

import Vector :: *;
import Engine :: *;
import GatesFastHalves :: *;
import GatesFastThirds :: *;
import GatesSharedHalves :: *;
import LutTower :: *;

export Digit, Nibble(..), Terms(..), Tower(..), NormTerms(..), Normed(..), ScaleTerms(..), Halfway;
export toTower, normTerms, sumNorm, invertNorm, scaleTerms, sumScaled, fromTower;
export sharedFront, sharedBack, fastFront, fastBack, fastNorm, fastQuotient, fastAffine;

// The pair and its norm, or the norm's inverse, in a basis that only its own row knows.
typedef Bit#(12) Halfway;

// GF(4), as d[1] * w + d[0] with w^2 = w + 1.
typedef Bit#(2) Digit;
Digit w = 2;

// GF(2^4), as high * z + low with z^2 = z + w.
typedef struct { Digit high; Digit low; } Nibble deriving (Bits);

// The four products of two nibbles' digits.
typedef struct { Digit highHigh; Digit highLow; Digit lowHigh; Digit lowLow; } Terms deriving (Bits);

typedef struct { Nibble h; Nibble l; } Tower deriving (Bits);
typedef struct { Tower pair; Terms norm; } NormTerms deriving (Bits);
typedef struct { Tower pair; Nibble norm; } Normed deriving (Bits);
typedef struct { Terms h; Terms l; } ScaleTerms deriving (Bits);

function Digit digitTimes(Digit a, Digit b);
   Digit aw = {a[1] ^ a[0], a[1]};
   return (aw & signExtend(b[1])) ^ (a & signExtend(b[0]));
endfunction

function Terms terms(Nibble a, Nibble b) =
   Terms { highHigh: digitTimes(a.high, b.high), highLow: digitTimes(a.high, b.low),
           lowHigh: digitTimes(a.low, b.high), lowLow: digitTimes(a.low, b.low) };

function Nibble total(Terms t) =
   Nibble { high: t.highHigh ^ t.highLow ^ t.lowHigh, low: digitTimes(t.highHigh, w) ^ t.lowLow };

function Nibble nibbleTimes(Nibble a, Nibble b) = total(terms(a, b));
function Nibble square(Nibble a) = nibbleTimes(a, a);

function Byte transform(Vector#(8, Byte) rows, Byte x);
   function Bit#(1) sumOf(Byte row);
      Bit#(1) sum = 0;
      for (Integer i = 0; i < 8; i = i + 1)
         if (row[i] == 1) sum = sum ^ x[i];
      return sum;
   endfunction
   return pack(map(sumOf, rows));
endfunction

// A function of four bits as its table: one LUT a bit, however long its formula.
function Bit#(n) tabulated(function Bit#(n) f(Bit#(4) x), Bit#(4) x);
   Vector#(16, Bit#(n)) entries = genWith(compose(f, fromInteger));
   return entries[x];
endfunction

function Tower toTower(Byte x) = unpack(transform(intoTower, x));

// The norm is h * l plus squares. Squaring is linear, so each digit's share of it joins a product
// that reads that digit anyway.
function NormTerms normTerms(Tower pair);
   function Nibble squares(Bit#(4) h, Bit#(4) l) =
      unpack(pack(nibbleTimes(unpack(highSquareFactor), square(unpack(h))))
             ^ pack(nibbleTimes(unpack(lowSquareFactor), square(unpack(l)))));
   // `total` multiplies highHigh by w on its way to the low digit, and also adds it to the high one.
   function Digit viaHighHigh(Digit h, Digit l) = digitTimes(squares({h, 0}, {l, 0}).low, digitTimes(w, w));

   function Digit highHigh(Digit h, Digit l) = viaHighHigh(h, l);
   function Digit highLow(Digit h, Digit l) = squares({h, 0}, {0, l}).high ^ viaHighHigh(h, 0);
   function Digit lowHigh(Digit h, Digit l) = squares({0, h}, {l, 0}).high ^ viaHighHigh(0, l);
   function Digit lowLow(Digit h, Digit l) = squares({0, h}, {0, l}).low;

   function Digit term(function Digit share(Digit h, Digit l), Digit h, Digit l);
      function Digit entry(Bit#(4) hl) = digitTimes(hl[3:2], hl[1:0]) ^ share(hl[3:2], hl[1:0]);
      return tabulated(entry, {h, l});
   endfunction

   let norm = Terms { highHigh: term(highHigh, pair.h.high, pair.l.high),
                      highLow: term(highLow, pair.h.high, pair.l.low),
                      lowHigh: term(lowHigh, pair.h.low, pair.l.high),
                      lowLow: term(lowLow, pair.h.low, pair.l.low) };
   return NormTerms { pair: pair, norm: norm };
endfunction

function Normed sumNorm(NormTerms x) = Normed { pair: x.pair, norm: total(x.norm) };

function Normed invertNorm(Normed x);
   // n^14, which is the inverse of n, and 0 for 0.
   function Bit#(4) reciprocal(Bit#(4) bits);
      Nibble n = unpack(bits);
      return pack(square(nibbleTimes(n, square(nibbleTimes(n, square(n))))));
   endfunction
   return Normed { pair: x.pair, norm: unpack(tabulated(reciprocal, pack(x.norm))) };
endfunction

function ScaleTerms scaleTerms(Normed x) = ScaleTerms { h: terms(x.pair.h, x.norm), l: terms(x.pair.l, x.norm) };

function Tower sumScaled(ScaleTerms x) = Tower { h: total(x.h), l: total(x.l) };

function Byte fromTower(Tower x) = transform(outOfTower, pack(x)) ^ 8'h63;

endpackage
