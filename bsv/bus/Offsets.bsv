// Written by regs/generate.py from regs/bluedael.rdl. Do not edit.
package Offsets;

export Register(..), identity;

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

// What ID reads.
Bit#(32) identity = 'hae500100;

endpackage
