// The valid/ready ports of a byte-wide engine: the shell of Pins.bsv, narrowed to a byte.
package BytePins;

import ByteEngine :: *;
import Engine :: *;
import Pins :: *;

export BytePins(..), mkBytePins;

// As in BytePins#(HasDecrypt).
(* always_enabled *)
interface BytePins#(numeric type decryptWidth);
   (* prefix = "" *) method Action in_valid(Bool in_valid);
   method Bool in_ready;
   (* prefix = "" *) method Action in_data(Byte in_data);
   (* prefix = "" *) method Action in_key(Byte in_key);
   (* prefix = "" *) method Action in_decrypt(Bit#(decryptWidth) in_decrypt);

   method Bool out_valid;
   (* prefix = "" *) method Action out_ready(Bit#(1) out_ready);
   method Byte out_data;
endinterface

module mkBytePins#(ByteEngine engine)(BytePins#(decryptWidth));
   Wire#(Bit#(decryptWidth)) inDecrypt <- mkBypassWire;

   KeyedEngine widened = interface Server;
      interface Put request;
         method Action put(KeyedBlock beat) = engine.request.put(KeyedByte {
            direction: inDecrypt == 0 ? Encrypt : Decrypt, key: truncate(beat.key), data: truncate(beat.data) });
      endinterface
      interface Get response;
         method ActionValue#(Block) get;
            let result <- engine.response.get;
            return zeroExtend(result);
         endmethod
      endinterface
   endinterface;
   KeyedPins#(HasOutReady) shell <- mkKeyedPins(widened);

   method in_valid = shell.in_valid;
   method in_ready = shell.in_ready;
   method Action in_data(Byte b) = shell.in_data(zeroExtend(b));
   method Action in_key(Byte b) = shell.in_key(zeroExtend(b));
   method in_decrypt = inDecrypt._write;

   method out_valid = shell.out_valid;
   method out_ready = shell.out_ready;
   method out_data = truncate(shell.out_data);
endmodule

endpackage
