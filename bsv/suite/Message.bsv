// What the suite peripherals know of a message: its settings, where it stands, and which beats may
// come next. docs/suite.md states these rules for users.
package Message;

import Vector :: *;
import Chaining :: *;
import Engine :: *;

export Scheme(..), Settings(..), Segment(..), Count, Position(..), Lengths(..), Shape(..), Result(..), Situation(..);
export between, keepOf, shapeOf, takesTag, hasSegment, hashes, endsMessage, total, isLastWholeBlock, isWellFormed, advanced;

// `Chained` leaves the choice to the mode of SP 800-38A.
typedef enum { Chained, Gcm, Gmac, Ccm, Cmac, Xts } Scheme deriving (Bits, Eq, FShow);

typedef struct {
   Scheme scheme;
   Operation operation;
   UInt#(5) tagBytes;
} Settings deriving (Bits);

// The opening is an IV, a nonce or a tweak, or all of CMAC's data.
typedef enum { Opening, Aad, Text, Tag } Segment deriving (Bits, Eq, FShow);

typedef UInt#(61) Count;

// The count is of the open segment's bytes. The text's stays through the tag, for GCM's lengths.
typedef struct {
   Segment segment;
   Bool failed;
   Count count;
} Position deriving (Bits, Eq);

Position between = unpack(0);

// As declared for CCM and XTS. GCM keeps the count of its associated data across both.
typedef struct {
   UInt#(32) text;
   UInt#(32) aad;
} Lengths deriving (Bits);

typedef struct {
   UInt#(5) bytes;
   Bool gapped;  // its bytes are not the first of the block
   Bool last;
} Shape deriving (Bits);

typedef struct {
   Block data;
   Bool wrong;   // a tag, or XTS's keys; this and the data are the secret part
   Keep keep;
   Bool last;
   Bool closes;  // it is its message's last
   Bool ragged;
} Result deriving (Bits);

// All that is public about a beat and its message.
typedef struct {
   Settings settings;
   Position position;
   Lengths lengths;
   Shape shape;
} Situation;

function Keep keepOf(UInt#(5) bytes);
   function Bool isKept(Integer i) = bytes > fromInteger(15 - i);
   Vector#(16, Bool) lanes = genWith(isKept);
   return pack(lanes);
endfunction

function Shape shapeOf(Keep keep, Bool last);
   Bit#(16) lastKept = keep & ~(keep << 1);
   Bit#(5) bytes = 0;
   for (Integer i = 0; i < 16; i = i + 1) bytes = bytes | (lastKept[i] == 1 ? fromInteger(16 - i) : 0);
   Bool gapped = ((keep << 1) & ~keep) != 0;
   return Shape { bytes: gapped ? 0 : unpack(bytes), gapped: gapped, last: last };
endfunction

function Bool takesTag(Scheme scheme, UInt#(5) bytes);
   return case (scheme)
      Gcm, Gmac: (bytes == 4 || bytes == 8 || bytes >= 12 && bytes <= 16);
      Ccm: (bytes >= 4 && bytes <= 16 && lsb(bytes) == 0);
      Cmac: (bytes >= 1 && bytes <= 16);
      default: True;
   endcase;
endfunction

function Bool hasSegment(Scheme scheme, Segment segment);
   return case (segment)
      Opening: True;
      Aad: (scheme == Gcm || scheme == Gmac || scheme == Ccm);
      Text: (scheme != Gmac && scheme != Cmac);
      Tag: (scheme != Chained && scheme != Xts);
   endcase;
endfunction

function Bool hashes(Scheme scheme) = scheme == Gcm || scheme == Gmac;

function Segment following(Scheme scheme, Segment segment);
   Segment next = Opening;
   for (Integer i = 3; i > 0; i = i - 1)
      if (pack(segment) < fromInteger(i) && hasSegment(scheme, unpack(fromInteger(i)))) next = unpack(fromInteger(i));
   return next;
endfunction

function Bool endsMessage(Situation now) =
   now.shape.last && (now.settings.scheme == Chained || following(now.settings.scheme, now.position.segment) == Opening);

// Only a segment's last beat is short, so until the tag the count is of whole blocks.
function Bit#(57) blocksOf(Position position) = truncateLSB(pack(position.count));

// The segment's bytes with this beat's. A tag's are not counted.
function Count total(Situation now);
   Bit#(5) bytes = now.position.segment == Tag ? extend(pack(now.position.count)[3:0]) : pack(now.shape.bytes);
   return unpack({blocksOf(now.position) + extend(bytes[4]), bytes[3:0]});
endfunction

// Whether a whole beat would bring a segment to within a block of this length. No carry ripples: if b
// is a + 1, they differ in just the bits above a one of a that is a zero of b, and in the lowest.
function Bool isLastWholeBlock(Position position, UInt#(32) length);
   Bit#(28) a = truncate(blocksOf(position));
   Bit#(28) b = truncateLSB(pack(length));
   return {1'b0, a ^ b} == {a & ~b, 1'b1};
endfunction

function Bool isWellFormed(Situation now);
   let {bytes, last, segment, text} = tuple4(now.shape.bytes, now.shape.last, now.position.segment, now.lengths.text);
   Bit#(57) blocks = blocksOf(now.position);
   Bool whole = msb(bytes) == 1;
   Bool countable = !(whole && blocks == '1);
   Bool withinGcm = blocks[56:32] == 0 && !(blocks[31:1] == '1 && (blocks[0] == 1 || bytes != 0));

   UInt#(32) declared = segment == Aad ? now.lengths.aad : text;
   Bool isSmall = blocks[56:28] == 0;
   Bool reached = isSmall && pack(declared)[3:0] == pack(bytes)[3:0]
                  && (whole ? isLastWholeBlock(now.position, declared) : blocks[27:0] == pack(declared)[31:4]);
   Bool blockFits = isSmall && blocks[27:0] < pack(declared)[31:4];
   Bool fitsIn16 = pack(text)[31:16] == 0;
   Bool fitsIn24 = pack(text)[31:24] == 0;
   Mode mode = now.settings.operation.mode;

   Bool allowed = segment == Tag ? last && bytes == now.settings.tagBytes : (case (now.settings.scheme)
      Chained: (whole || bytes == 0 || mode != Ecb && mode != Cbc);
      Ccm: (segment == Opening ? last && bytes >= 7 && (bytes < 12 || bytes == 12 && fitsIn24 || bytes == 13 && fitsIn16)
                               : last ? reached : blockFits);
      Cmac: (countable && (bytes != 0 || now.position.count == 0));
      Xts: (segment == Opening ? last && whole && (fitsIn24 ? pack(text)[23:4] != 0 : text == fromInteger(2 ** 24))
                               : bytes != 0 && (last ? reached : blockFits && !reached));
      default: (segment == Text ? withinGcm : countable && (segment == Aad || bytes != 0 || blocks != 0));
   endcase);
   return !now.position.failed && !now.shape.gapped && (last || whole) && allowed;
endfunction

// The position after a beat. A message in a mode of SP 800-38A is open only on a stream.
function Position advanced(Bool streams, Bool wellFormed, Situation now);
   let {scheme, segment, last} = tuple3(now.settings.scheme, now.position.segment, now.shape.last);
   Bool counts = wellFormed && (!last || segment == Text);
   return endsMessage(now) ? between
        : scheme == Chained ? Position { segment: streams ? Text : Opening, failed: False, count: 0 }
        : Position { segment: last ? following(scheme, segment) : segment, failed: !wellFormed,
                     count: counts ? total(now) : 0 };
endfunction

endpackage
