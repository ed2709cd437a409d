// Table 1 of Kuo, Verbauwhede and Schaumont.
package InstructionSet;

import Engine :: *;

export Opcode, Job(..), Instruction(..), decode, lastHalfword;

typedef Bit#(4) Opcode;

typedef struct {
   Direction direction;
   Bool feedback;
} Job deriving (Bits);

typedef union tagged {
   void ResetAll;
   Size SetKeyLength;
   Size SetBlockLength;
   void InputKey;
   void InputData;
   Job Cipher;
   void OutputData;
   void Undefined;
} Instruction deriving (Bits);

function Instruction decode(Opcode opcode);
   return case (opcode)
      'b0000: tagged ResetAll;
      'b0010: tagged SetKeyLength Bits128;
      'b0011: tagged SetKeyLength Bits192;
      'b0100: tagged SetKeyLength Bits256;
      'b1010: tagged SetBlockLength Bits128;
      'b1011: tagged SetBlockLength Bits192;
      'b1100: tagged SetBlockLength Bits256;
      'b0001: tagged InputKey;
      'b1001: tagged InputData;
      'b1101: tagged Cipher Job { direction: Encrypt, feedback: False };
      'b0101: tagged Cipher Job { direction: Decrypt, feedback: False };
      'b1110: tagged Cipher Job { direction: Encrypt, feedback: True };
      'b0110: tagged Cipher Job { direction: Decrypt, feedback: True };
      'b0111: tagged OutputData;
      default: tagged Undefined;
   endcase;
endfunction

// The index of the last 16-bit word of a key or a block.
function UInt#(4) lastHalfword(Size size);
   return case (size)
      Bits128: 7;
      Bits192: 11;
      default: 15;
   endcase;
endfunction

endpackage
