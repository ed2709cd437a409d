// Holds a packet to its format, and counts its lengths.
package Framing;

import Chaining :: *;
import Engine :: *;
import Message :: *;
import Packet :: *;
import Wiped :: *;

export Framing(..), mkFraming;

// The earliest kind of beat that may come next.
typedef enum { Opening, InAssociated, InText, Closed } Phase deriving (Bits, Eq);

// What is known of the packet after the latest `follow`.
interface Framing;
   method Action follow(Incoming beat);
   method Bool betweenPackets;
   method Bool decrypting;
   method Bool malformed;
   // GHASH's last block.
   method Block lengths;
endinterface

module mkFraming#(Bool wipe)(Framing);
   Reg#(Phase) phase <- mkWipedRegTo(wipe, Opening);
   Reg#(Bool) decrypt <- mkWipedReg(wipe);
   Reg#(Bool) failed <- mkWipedReg(wipe);
   Reg#(Bit#(57)) associatedBlocks <- mkWipedReg(wipe);
   Reg#(Bit#(4)) associatedRest <- mkWipedReg(wipe);
   Reg#(Bit#(32)) textBlocks <- mkWipedReg(wipe);
   Reg#(Bit#(4)) textRest <- mkWipedReg(wipe);

   method Action follow(Incoming beat);
      match Frame { kind: .kind, keep: .keep, last: .last } = beat.frame;
      let shape = shapeOf(keep, last);
      let whole = keep == '1;
      Word options = truncate(keptBytes(keep, beat.data));

      // SP 800-38D allows 2^61 - 1 bytes of associated data, and 2^32 - 2 blocks of text.
      let allowed = !shape.gapped && last == (kind == Tag) && case (kind)
         Header: (phase == Opening && keep[3] == 1 && {options[31:25], options[23:0]} == 0);
         Associated: (phase == InAssociated && !(whole && associatedBlocks == '1));
         Text: ((phase == InAssociated || phase == InText) && !(keep[15] == 1 && textBlocks == '1 - 1));
         Tag: (phase != Opening && takesTag(Gcm, shape.bytes));
      endcase;
      failed <= !allowed || phase != Opening && failed;

      if (phase == Opening) begin
         decrypt <= beat.data[24] == 1;
         associatedBlocks <= 0;
         associatedRest <= 0;
         textBlocks <= 0;
         textRest <= 0;
      end
      else if (kind == Associated) begin
         if (whole) associatedBlocks <= associatedBlocks + 1;
         associatedRest <= truncate(pack(shape.bytes));
      end
      else if (kind == Text) begin
         if (whole) textBlocks <= textBlocks + 1;
         textRest <= truncate(pack(shape.bytes));
      end

      phase <= last ? Opening
             : phase == Opening || kind == Associated && whole ? InAssociated
             : kind == Associated || whole ? InText : Closed;
   endmethod

   method betweenPackets = phase == Opening;
   method decrypting = decrypt;
   method malformed = failed;
   method lengths = {associatedBlocks, associatedRest, 3'b0, 25'b0, textBlocks, textRest, 3'b0};
endmodule

endpackage
