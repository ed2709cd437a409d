// The generator of the round-a-cycle engines (Kuo). It sequences a datapath and a key schedule,
// which it takes as parameters, so that a block passes every Nr cycles in either direction.
//
// No key expansion is stored, only the two ends of the schedule: a new key is run forward once,
// in Nr + 1 cycles, to find the end from which decryption starts. A running block needs neither
// end, so a key is always welcome.
//
// The last round goes straight to the response, with no register, while the next block is
// whitened into the state. So `request` may be ready only because `response` is being taken.
package Round;

import AndOrReg :: *;
import Engine :: *;

export Sizes(..), RoundResult(..), Datapath(..), Schedule(..), mkRoundEngine;

typedef struct {
   Size key;
   Size block;
} Sizes deriving (Bits);

typedef struct {
   Bit#(n) inner;  // the result of a round that mixes columns
   Bit#(n) last;   // and of one that does not
} RoundResult#(numeric type n) deriving (Bits);

interface Datapath#(numeric type n);
   // A whitened block in the form in which the datapath keeps its state.
   method Bit#(n) enter(Sizes sizes, Direction direction, Bit#(n) block);
   method RoundResult#(n) round(Sizes sizes, Direction direction, Bit#(n) state, Bit#(n) roundKey);
endinterface

// A `window` is as much of the schedule as it takes to go on from one round key, either way.
interface Schedule#(type window, numeric type n);
   // The sizes that this key selects.
   method Sizes sizes(Key#(256) key);
   // The window at round key 0.
   method window start(Key#(256) key);
   // The window one round further in this direction, after `done` such steps from its end.
   method window step(Sizes sizes, Direction direction, UInt#(4) done, window from);
   // The round key of a window. It must be cheap: it is used twice.
   method Bit#(n) roundKey(window at);
endinterface

typedef enum { Absent, Unexpanded, Ready } KeyStatus deriving (Bits, Eq);
typedef enum { Idle, Expanding, Expanded, InnerRound, LastRound } Phase deriving (Bits, Eq);

// What the schedule is being stepped for.
typedef struct {
   Sizes sizes;
   Direction direction;
   UInt#(4) done;
} Run deriving (Bits);

function Bool isLastStep(Run run);
   function Bool has(Size size) = run.sizes.key == size || run.sizes.block == size;
   return run.done == (has(Bits256) ? 13 : has(Bits192) ? 11 : 9);
endfunction

module mkRoundEngine#(Datapath#(n) datapath, Schedule#(window, n) schedule)(LoadedEngine#(256, n))
      provisos (Bits#(window, windowBits));
   // Within a cycle, in the order of the ports: work goes on, a key comes, all is dropped.
   Reg#(Phase) phase[4] <- mkCReg(4, Idle);
   Reg#(KeyStatus) status[3] <- mkCReg(3, Absent);
   Reg#(Sizes) keySizes <- mkReg(unpack(0));
   Reg#(Run) running <- mkReg(unpack(0));

   // The secrets. They are cleared in the cycle after a reset or a zeroize.
   AndOrReg#(window) firstWindow <- mkAndOrReg(1);
   AndOrReg#(window) lastWindow <- mkAndOrReg(1);
   AndOrReg#(window) current <- mkAndOrReg(1);
   AndOrReg#(Bit#(n)) state <- mkAndOrReg(2);
   Reg#(Bool) wiping[2] <- mkCReg(2, True);

   RWire#(Request#(n)) newBlock <- mkRWire;
   RWire#(Key#(256)) newKey <- mkRWire;
   PulseWire taken <- mkPulseWire;
   PulseWire zeroizing <- mkPulseWire;

   // The schedule has one step a cycle. It goes to the run under way or, failing that, to the run
   // that may begin: chosen without waiting to learn whether a request really comes.
   let block = validValue(newBlock.wget);
   let underWay = phase[0] == Expanding || phase[0] == InnerRound;
   let run = underWay ? running
           : Run { sizes: keySizes, direction: status[0] == Ready ? block.direction : Encrypt, done: 0 };
   let from = underWay ? current : run.direction == Encrypt ? firstWindow : lastWindow;
   let stepped = schedule.step(run.sizes, run.direction, run.done, from);

   let result = datapath.round(running.sizes, running.direction, state, schedule.roundKey(current));

   function Action advance(Phase next) = action
      current.take(0, stepped);
      running <= Run { sizes: run.sizes, direction: run.direction, done: run.done + 1 };
      phase[0] <= next;
   endaction;

   (* fire_when_enabled *)
   rule begin_expansion (phase[0] == Idle && status[0] == Unexpanded);
      advance(Expanding);
   endrule

   (* fire_when_enabled *)
   rule expand (phase[0] == Expanding);
      advance(isLastStep(running) ? Expanded : Expanding);
   endrule

   (* fire_when_enabled *)
   rule end_expansion (phase[0] == Expanded);
      lastWindow.take(0, current);
      status[0] <= Ready;
      phase[0] <= Idle;
   endrule

   let vacant = phase[0] == Idle || phase[0] == LastRound && taken;

   (* fire_when_enabled *)
   rule begin_block (vacant && status[0] == Ready && isValid(newBlock.wget));
      state.take(0, datapath.enter(run.sizes, run.direction, block.data ^ schedule.roundKey(from)));
      advance(InnerRound);
   endrule

   (* fire_when_enabled *)
   rule inner_round (phase[0] == InnerRound);
      state.take(1, result.inner);
      advance(isLastStep(running) ? LastRound : InnerRound);
   endrule

   (* fire_when_enabled *)
   rule end_block (phase[1] == LastRound && taken);
      phase[1] <= Idle;
   endrule

   (* fire_when_enabled *)
   rule load_key (newKey.wget matches tagged Valid .key);
      let sizes = schedule.sizes(key);
      firstWindow.take(0, schedule.start(key));
      keySizes <= sizes;
      status[1] <= sizes.key == NoSize || sizes.block == NoSize ? Absent : Unexpanded;
      if (phase[2] == Expanding || phase[2] == Expanded) phase[2] <= Idle;
   endrule

   (* fire_when_enabled *)
   rule drop (zeroizing);
      phase[3] <= Idle;
      status[2] <= Absent;
      wiping[1] <= True;
   endrule

   (* fire_when_enabled *)
   rule wipe (wiping[0]);
      firstWindow.clear;
      lastWindow.clear;
      current.clear;
      state.clear;
      wiping[0] <= False;
   endrule

   interface Put key;
      method put = newKey.wset;
   endinterface

   interface Put request;
      method Action put(Request#(n) offered) if (vacant && status[0] == Ready);
         newBlock.wset(offered);
      endmethod
   endinterface

   interface Get response;
      method ActionValue#(Bit#(n)) get if (phase[0] == LastRound);
         taken.send;
         return result.last;
      endmethod
   endinterface

   method zeroize = zeroizing.send;
endmodule

endpackage
