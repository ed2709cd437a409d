// The offsets and constant registers that all peripherals share. regs/bluedael.rdl is the
// authority: the offsets are generated from it, and the tests hold the fields to it.
package RegisterMap;

import Engine :: *;
import Target :: *;

export Register(..), SuiteRegister(..), reads, writes, addressOf, identity, suiteIdentity, Capabilities(..), capabilitiesWord;

// Written by regs/generate.py from regs/bluedael.rdl. Do not edit.
typedef enum {
   Id = 'h00,
   Caps = 'h04,
   Ctrl = 'h08,
   Status = 'h0c,
   Command = 'h10,
   KeyPort = 'h14,
   IvPort = 'h18,
   DataIn = 'h1c,
   DataOut = 'h20,
   IrqEnable = 'h24,
   IrqStatus = 'h28,
   IvOut = 'h30
} Register deriving (Bits, Eq);

typedef enum {
   OutcomeBits = 'h40,
   LockBits = 'h44,
   AccessBits = 'h48,
   Last = 'h4c,
   AadBytes = 'h50,
   TextBytes = 'h54,
   Count = 'h58,
   PositionWord = 'h5c,
   Context = 'h60
} SuiteRegister deriving (Bits, Eq);

Word identity = 'hae500100;
Word suiteIdentity = 'hae500101;
// End of what is generated.

function Bool isAt(Access access, Register register) = access.address == zeroExtend(pack(register));
function Bool reads(Access access, Register register) = !access.write && isAt(access, register);
function Bool writes(Access access, Register register) = access.write && isAt(access, register);

// For a register of either kind.
function Address addressOf(offset register) provisos (Bits#(offset, n), Add#(_, n, SizeOf#(Address))) = zeroExtend(pack(register));

typedef struct {
   Bit#(8) modes;
   Bit#(3) keyLengths;
   Bit#(2) depth;
   Bool stream;
   Bool irq;
   Bool sideload;
   Bool ivOut;
} Capabilities;

function Word capabilitiesWord(Capabilities has);
   return {12'b0, pack(has.ivOut), pack(has.sideload), pack(has.irq), pack(has.stream),
           2'b0, has.depth, 1'b0, has.keyLengths, has.modes};
endfunction

endpackage
