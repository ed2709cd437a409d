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

function Digit digitSquare(Digit a) = {a[1], a[1] ^ a[0]};

// factor * a^2
function Nibble scaledSquare(Bit#(4) factor, Nibble a);
   let square = Nibble { high: digitSquare(a.high), low: digitTimes(digitSquare(a.high), w) ^ digitSquare(a.low) };
   return total(terms(square, unpack(factor)));
endfunction

function Byte transform(Vector#(8, Byte) rows, Byte x);
   function Bit#(1) sumOf(Byte row);
      Bit#(1) sum = 0;
      for (Integer i = 0; i < 8; i = i + 1)
         if (row[i] == 1) sum = sum ^ x[i];
      return sum;
   endfunction
   return pack(map(sumOf, rows));
endfunction

function Tower toTower(Byte x) = unpack(transform(intoTower, x));

// The norm is h * l plus squares. Squaring is linear, so each digit's share of it joins a product
// that reads that digit anyway.
function NormTerms normTerms(Tower pair);
   // A nibble's shares: for highHigh, the two mixed products and lowLow. `total` adds highHigh to
   // the high digit, and w times it to the low one.
   function Terms shares(Bit#(4) factor, Nibble a);
      let ofHigh = scaledSquare(factor, Nibble { high: a.high, low: 0 });
      let ofLow = scaledSquare(factor, Nibble { high: 0, low: a.low });
      let both = digitTimes(ofHigh.low, digitSquare(w));
      return Terms { highHigh: both, highLow: ofHigh.high ^ both, lowHigh: ofLow.high, lowLow: ofLow.low };
   endfunction

   let products = terms(pair.h, pair.l);
   let h = shares(highSquareFactor, pair.h);
   let l = shares(lowSquareFactor, pair.l);
   let norm = Terms { highHigh: products.highHigh ^ h.highHigh ^ l.highHigh,
                      highLow: products.highLow ^ h.highLow ^ l.lowHigh,
                      lowHigh: products.lowHigh ^ h.lowHigh ^ l.highLow,
                      lowLow: products.lowLow ^ h.lowLow ^ l.lowLow };
   return NormTerms { pair: pair, norm: norm };
endfunction

function Normed sumNorm(NormTerms x) = Normed { pair: x.pair, norm: total(x.norm) };

// The same method one field down, where inverting is squaring.
function Normed invertNorm(Normed x);
   let n = x.norm;
   let scale = digitSquare(digitTimes(digitSquare(n.high), w) ^ digitTimes(n.high ^ n.low, n.low));
   let inverse = Nibble { high: digitTimes(n.high, scale), low: digitTimes(n.high ^ n.low, scale) };
   return Normed { pair: x.pair, norm: inverse };
endfunction

function ScaleTerms scaleTerms(Normed x) = ScaleTerms { h: terms(x.pair.h, x.norm), l: terms(x.pair.l, x.norm) };

function Tower sumScaled(ScaleTerms x) = Tower { h: total(x.h), l: total(x.l) };

function Byte fromTower(Tower x) = transform(outOfTower, pack(x)) ^ 8'h63;

endpackage
