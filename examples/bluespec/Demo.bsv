// Runs three of SP 800-38B's examples through the MAC, on the engine of aes_round.
package Demo;

import StmtFSM :: *;
import AesRound :: *;
import Cmac :: *;
import Engine :: *;

export mkDemo;

(* synthesize *)
module [Module] mkDemo(Empty);
   let engine <- mkAesRoundEngine;
   Cmac mac <- mkCmac(engine);
   Reg#(Bool) right <- mkReg(True);

   function Action send(Block data, UInt#(5) length, Bool last) =
      mac.message.put(Piece { data: data, length: length, last: last });

   function Action check(Block wanted) = action
      let tag <- mac.tag.get;
      $display("tag %h", tag);
      right <= right && tag == wanted;
   endaction;

   mkAutoFSM(seq
      mac.key.put(Key { keySize: Bits128, blockSize: Bits128,
                        value: {128'h2b7e151628aed2a6abf7158809cf4f3c, 0} });

      send(0, 0, True);
      check('hbb1d6929e95937287fa37d129b756746);

      send('h6bc1bee22e409f96e93d7e117393172a, 16, True);
      check('h070a16b46b4d4144f79bdd9dd04a287c);

      send('h6bc1bee22e409f96e93d7e117393172a, 16, False);
      send('hae2d8a571e03ac9c9eb76fac45af8e51, 16, False);
      send('h30c81c46a35ce4110000000000000000, 8, True);
      check('hdfa66747de9ae63030ca32611497c827);

      $display("%s", right ? "PASS" : "FAIL");
   endseq);
endmodule

endpackage
