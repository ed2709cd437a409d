// What the five-mode peripherals share: the mode unit, the registers that set it up, the interrupt,
// the sideload port and zeroize. How blocks come and go is a parameter. regs/bluedael.rdl describes
// each register.
package Peripheral;

import ConfigReg :: *;
import Vector :: *;
import Decoder :: *;
import Engine :: *;
import Loader :: *;
import ModeUnit :: *;
import RegisterMap :: *;
import State :: *;
import Target :: *;

export Parts(..), Traffic(..), DataPath(..), Peripheral(..), mkPeripheral;

// What a data path works with.
typedef struct {
   Decoder bus;
   Loader loader;
   ModeUnit unit;
   Bool wipe;
   Bool prepared;  // there is a key, an IV if the mode needs one, and nothing is half-written
   Bool chained;   // CTRL.CHAIN
} Parts;

// What a data path reports in each cycle.
typedef struct {
   Bool idle;      // it holds no result and is not inside a message
   Bool arriving;  // it takes a beat that no register access brought
   Bool readable;  // STATUS.OUT_VALID
   Bool done;      // the events of IRQ_STATUS
   Bool ragged;
} Traffic;

interface DataPath#(type pins);
   interface pins pins;
   method Traffic traffic;
endinterface

interface Peripheral#(type dataPins);
   interface Target target;
   method Bool open;  // the target is ready
   interface dataPins data;
   method Bool irq;
   method Action zeroize(Bool wanted);
   method Action sideloadValid(Bool valid);
   method Action sideloadLength(Size size);
   method Action sideloadKey(Bit#(256) key);
endinterface

typedef struct {
   Bool zeroized;
   Bool ragged;
   Bool done;
} Events deriving (Bits);

// `depth` is CAPS.DEPTH, which is 0 where data moves over streams.
module mkPeripheral#(Integer depth, Capacity#(n) capacity, EnginePins engine,
                     function module#(DataPath#(dataPins)) mkDataPath(Parts parts))(Peripheral#(dataPins));
   Bool streams = depth == 0;

   Wire#(Bool) zeroizePin <- mkBypassWire;
   Wire#(Bool) sideValid <- mkBypassWire;
   Wire#(Size) sideSize <- mkBypassWire;
   Wire#(Bit#(256)) sideKey <- mkBypassWire;
   PulseWire zeroizeCommand <- mkPulseWire;
   Wire#(Bit#(3)) acknowledged <- mkDWire(0);
   Bool wipe = zeroizePin || zeroizeCommand;

   Reg#(Size) keySize <- mkConfigReg(Bits128);
   Reg#(Bool) chained <- mkConfigReg(False);
   Reg#(Bit#(3)) irqEnable <- mkConfigReg(0);
   Reg#(Bit#(3)) irqStatus <- mkConfigReg(0);

   Loader loader <- mkLoader(wipe);
   ModeUnit unit <- mkModeUnit(capacity, engine, loader.key, wipe);
   Decoder bus <- mkDecoder(!loader.handingOver);

   Bool prepared = loader.gathering == Nothing && loader.hasKey && (unit.operation.mode == Ecb || loader.hasIv);
   DataPath#(dataPins) path <- mkDataPath(Parts { bus: bus, loader: loader, unit: unit, wipe: wipe,
                                                  prepared: prepared, chained: chained });

   Bool idle = loader.gathering == Nothing && unit.held == 0 && path.traffic.idle;
   Bool settable = idle && !path.traffic.arriving;
   Access access = bus.access;
   Word word = access.data;

   function Rules readable(Register register, Word value) = rules
      (* fire_when_enabled *)
      rule read (reads(access, register));
         bus.answer(answered(value));
      endrule
   endrules;

   addRules(readable(Id, identity));
   addRules(readable(Caps, capabilitiesWord(Capabilities { modes: 'b11111, keyLengths: 'b111, depth: fromInteger(depth),
                                                           stream: streams, irq: True, sideload: True, ivOut: True })));
   addRules(readable(Ctrl, {19'b0, pack(chained), 2'b0, pack(keySize),
                            3'b0, pack(unit.operation.direction), 1'b0, pack(unit.operation.mode)}));
   addRules(readable(Status, {27'b0, pack(loader.sideloaded), pack(path.traffic.readable), pack(loader.hasIv),
                              pack(loader.hasKey), pack(idle)}));
   addRules(readable(IrqEnable, zeroExtend(irqEnable)));
   addRules(readable(IrqStatus, zeroExtend(irqStatus)));

   (* fire_when_enabled *)
   rule read_chain (!access.write && (access.address & ~'h0c) == zeroExtend(pack(IvOut)) && idle);
      Vector#(4, Word) words = split(unit.chain);
      bus.answer(answered(words[access.address[3:2]]));
   endrule

   (* fire_when_enabled *)
   rule write_ctrl (writes(access, Ctrl) && settable && word[2:0] <= pack(Ctr) && word[9:8] != pack(NoSize));
      unit.setOperation(Operation { mode: unpack(word[2:0]), direction: unpack(word[4]) });
      keySize <= unpack(word[9:8]);
      if (streams) chained <= unpack(word[12]);
      bus.answer(accepted);
   endrule

   (* fire_when_enabled *)
   rule write_key (writes(access, KeyPort) && (settable || loader.gathering == KeyWords));
      loader.addKeyWord(keySize, word);
      bus.answer(accepted);
   endrule

   (* fire_when_enabled *)
   rule write_iv (writes(access, IvPort) && (settable || loader.gathering == IvWords));
      loader.addWord(IvWords, word);
      if (loader.needsOneWord) unit.setChain(loader.completedBy(word));
      bus.answer(accepted);
   endrule

   (* fire_when_enabled *)
   rule command_zeroize (writes(access, Command) && word[1:0] != 'b10);
      if (word[0] == 1) zeroizeCommand.send;
      bus.answer(accepted);
   endrule

   (* fire_when_enabled *)
   rule command_sideload (writes(access, Command) && word[1:0] == 'b10 && settable && sideValid && sideSize != NoSize);
      loader.sideload(sideSize, sideKey);
      bus.answer(accepted);
   endrule

   (* fire_when_enabled *)
   rule write_irq_enable (writes(access, IrqEnable));
      irqEnable <= word[2:0] & pack(Events { zeroized: True, ragged: streams, done: True });
      bus.answer(accepted);
   endrule

   (* fire_when_enabled *)
   rule write_irq_status (writes(access, IrqStatus));
      acknowledged <= word[2:0];
      bus.answer(accepted);
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule note_events;
      Events events = Events { zeroized: zeroizePin, ragged: path.traffic.ragged, done: path.traffic.done };
      irqStatus <= irqStatus & ~acknowledged | pack(events);
   endrule

   interface target = bus.target;
   method open = !loader.handingOver;
   interface data = path.pins;
   method irq = (irqStatus & irqEnable) != 0;
   method zeroize = zeroizePin._write;
   method sideloadValid = sideValid._write;
   method sideloadLength = sideSize._write;
   method sideloadKey = sideKey._write;
endmodule

endpackage
