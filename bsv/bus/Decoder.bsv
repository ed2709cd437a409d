// Turns a Target into rules: each register is a rule that looks at the access and answers it, and
// an access that no rule answers is refused.
package Decoder;

import Target :: *;

export Decoder(..), mkDecoder;

interface Decoder;
   interface Target target;

   // Ready in the cycle of an access.
   method Access access;
   method Action answer(Reply reply);
endinterface

// Every access waits while `open` is false.
module mkDecoder#(Bool open)(Decoder);
   Wire#(Access) requested <- mkWire;
   Wire#(Reply) given <- mkDWire(refused);

   interface Target target;
      method Action request(Access wanted) if (open) = requested._write(wanted);
      method reply = given;
   endinterface

   method access = requested;
   method answer = given._write;
endmodule

endpackage
