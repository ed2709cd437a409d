// The registers of Mangard's module, as regs/bluedael.rdl describes them under `cell_apb`. They
// have no state of their own: each word goes straight to its place in the CBC unit or the engine.
package CellRegisters;

import CbcUnit :: *;
import Engine :: *;
import RegisterMap :: *;
import Target :: *;

export mkCellRegisters;

module mkCellRegisters#(CbcUnit unit)(Target);
   RWire#(Access) requested <- mkRWire;
   PulseWire moved <- mkPulseWireOR;
   Wire#(Word) resultWord <- mkDWire(0);

   let access = validValue(requested.wget);
   function Bool reading(Register register) = isValid(requested.wget) && reads(access, register);
   function Bool writing(Register register) = isValid(requested.wget) && writes(access, register);

   let status = unit.status;
   Bool idle = !status.keyBegun && !status.ivBegun && !status.blockBegun && !status.owesResult;
   Bool keyed = status.hasKey && (status.hasIv || !unit.setting.chained);
   Bool knownSetting = access.data[2:1] == 0 && access.data[9:8] == 0;

   // The accesses that move a word, if allowed. Each waits until the unit is ready for it.
   Bool movesSetting = writing(Ctrl) && idle && knownSetting;
   Bool movesKey = writing(KeyPort) && (idle || status.keyBegun);
   Bool movesIv = writing(IvPort) && (idle || status.ivBegun);
   Bool movesBlock = writing(DataIn) && (idle && keyed || status.blockBegun);
   Bool movesResult = reading(DataOut) && status.owesResult;

   (* fire_when_enabled *)
   rule write_setting (movesSetting);
      unit.configure(Setting { chained: access.data[0] == 1, direction: unpack(access.data[4]) });
      moved.send;
   endrule

   (* fire_when_enabled *)
   rule write_key (movesKey);
      unit.key.put(access.data);
      moved.send;
   endrule

   (* fire_when_enabled *)
   rule write_iv (movesIv);
      unit.iv.put(access.data);
      moved.send;
   endrule

   (* fire_when_enabled *)
   rule write_block (movesBlock);
      unit.request.put(access.data);
      moved.send;
   endrule

   (* fire_when_enabled *)
   rule read_result (movesResult);
      let word <- unit.response.get;
      resultWord <= word;
      moved.send;
   endrule

   (* fire_when_enabled *)
   rule zeroize (writing(Command) && access.data[0] == 1);
      unit.zeroize;
   endrule

   function Word shown(Register register, Word value) = reading(register) ? value : 0;

   let offered = Capabilities { modes: 'b11, keyLengths: 'b1, depth: 1,
                                stream: False, irq: False, sideload: False, ivOut: False };
   Word data = resultWord
             | shown(Id, identity)
             | shown(Caps, capabilitiesWord(offered))
             | shown(Ctrl, {27'b0, pack(unit.setting.direction), 3'b0, pack(unit.setting.chained)})
             | shown(Status, {28'b0, pack(status.hasResult), pack(status.hasIv), pack(status.hasKey), pack(idle)});

   Bool immediate = reading(Id) || reading(Caps) || reading(Ctrl) || reading(Status) || writing(Command);
   Bool moving = movesSetting || movesKey || movesIv || movesBlock || movesResult;

   method request = requested.wset;
   method reply = Reply { outcome: immediate || moved ? Accept : moving ? Wait : Refuse, data: data };
endmodule

endpackage
