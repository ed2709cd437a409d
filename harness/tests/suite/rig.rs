//! Software for a suite peripheral on either bus, which checks each result as it takes it.

use std::collections::VecDeque;

use bluedael::catalogue::Core;
use bluedael::host::{Access, Beat, Host, Noise};
use bluedael::refmodel::Scheme;
use bluedael::sim::{self, Backend};
use bluedael::{Result, failed};
use fastrand::Rng;

use super::map::*;
use super::message::{Message, Script, Step};
use crate::peripherals::same;

/// The twelve words from AAD_BYTES to the end of CONTEXT.
pub type Saved = [u32; 12];

pub struct Rig {
    pub host: Host,
    pub dice: Rng,
    backend: Backend,
    /// CTRL.SWAP, as it was last written.
    swap: bool,
    owed: VecDeque<Beat>,
}

impl Rig {
    pub fn open(core: &Core, backend: Backend) -> Result<Self> {
        let host = Host::new(core, sim::open(core, &backend.into())?)?;
        Ok(Self { host, dice: Rng::with_seed(38), backend, swap: false, owed: VecDeque::new() })
    }

    /// How often to repeat something. Bluesim is much the slower, and so does less.
    pub fn rounds(&self, most: usize) -> usize {
        if self.backend == Backend::Bluesim { most.div_ceil(10) } else { most }
    }

    pub fn is_quick(&self) -> bool {
        self.backend == Backend::Verilator
    }

    pub fn on_axi(&self) -> bool {
        self.host.streams.is_some()
    }

    pub fn any_message(&mut self) -> Message {
        Message::random(Scheme::ALL[self.dice.usize(..5)], &mut self.dice)
    }

    /// Chooses anew how much the buses stall.
    pub fn shake(&mut self) {
        self.host.noise = Noise::new(self.dice.u64(..), [0, 0, 30, 70][self.dice.usize(..4)]);
    }

    pub fn wait(&mut self, cycles: usize) -> Result<()> {
        (0..cycles).try_for_each(|_| self.host.tick())
    }

    pub fn set(&mut self, pin: &str, value: impl Into<u128>) -> Result<()> {
        let pin = self.host.bench.pin(pin)?;
        self.host.bench.set(pin, value);
        Ok(())
    }

    pub fn pulse_zeroize(&mut self) -> Result<()> {
        self.set("zeroize", true)?;
        self.host.tick()?;
        self.set("zeroize", false)
    }

    pub fn reset(&mut self) -> Result<()> {
        self.owed.clear();
        self.swap = false;
        self.host.reset()
    }

    /// Gives up on the results that are owed. Any that come all the same must be the right ones.
    pub fn forget_results(&mut self) -> Result<()> {
        while let Some(beat) = self.host.streams.as_mut().and_then(|streams| streams.receive()) {
            same(Some(beat), self.owed.pop_front())?;
        }
        self.owed.clear();
        Ok(())
    }

    #[track_caller]
    pub fn refuses(&mut self, access: Access) -> Result<()> {
        same((access, self.host.access(access)?), (access, None))
    }

    #[track_caller]
    pub fn reads(&mut self, register: u8, mask: u32, wanted: u32) -> Result<()> {
        same((register, self.host.read(register)? & mask), (register, wanted))
    }

    pub fn control(&mut self, ctrl: u32) -> Result<()> {
        self.swap = ctrl & CTRL_SWAP != 0;
        self.host.write(CTRL, ctrl)
    }

    fn ordered(&self, word: u32) -> u32 {
        if self.swap { word.swap_bytes() } else { word }
    }

    pub fn write_bytes(&mut self, port: u8, bytes: &[u8]) -> Result<()> {
        let mut words = bytes.as_chunks().0.iter().map(|word| u32::from_be_bytes(*word));
        words.try_for_each(|word| self.host.write(port, self.ordered(word)))
    }

    /// Writes a message's keys, and then its CTRL.
    pub fn load(&mut self, message: &Message) -> Result<()> {
        let keys = message.key.chunks(message.key.len() / message.scheme.keys());
        for (key, other) in keys.zip([0, CTRL_SLOT]) {
            self.control(message.ctrl() ^ other)?;
            self.write_bytes(KEY, key)?;
        }
        self.control(message.ctrl())
    }

    /// Writes a message's CTRL, and the lengths if its scheme needs them.
    pub fn declare(&mut self, message: &Message, script: &Script) -> Result<()> {
        self.control(message.ctrl())?;
        if message.scheme == Scheme::Ccm {
            self.host.write(AAD_BYTES, script.declared[0])?;
        }
        if matches!(message.scheme, Scheme::Ccm | Scheme::Xts) {
            self.host.write(TEXT_BYTES, script.declared[1])?;
        }
        Ok(())
    }

    /// Sends beats, with junk in the lanes that do not count. Results may be left owed.
    pub fn send(&mut self, steps: &[Step]) -> Result<()> {
        for Step { beat, results, .. } in steps {
            let junk =
                std::array::from_fn(
                    |lane| if beat.keep >> lane & 1 == 0 { self.dice.u8(..) } else { 0 },
                );
            let beat = Beat { data: beat.data ^ u128::from_le_bytes(junk), ..*beat };
            if let Some(streams) = &mut self.host.streams {
                streams.send(beat);
            } else {
                while self.owed.len() >= 2 || !self.owed.is_empty() && self.dice.u8(..4) == 0 {
                    self.take()?;
                }
                if beat.last {
                    self.host.write(LAST, beat.keep.count_ones())?;
                }
                self.write_bytes(DATA_IN, &beat.data.to_le_bytes())?;
            }
            self.owed.extend(results);
        }
        Ok(())
    }

    /// Waits until the peripheral has every beat that was sent.
    pub fn flush(&mut self) -> Result<()> {
        let unsent = |host: &Host| host.streams.as_ref().map_or(0, |streams| streams.unsent());
        while let left @ 1.. = unsent(&self.host) {
            self.host.until("s_axis_tready", |host| (unsent(host) < left).then_some(()))?;
        }
        Ok(())
    }

    /// Takes one result. APB shows only its bytes.
    pub fn take(&mut self) -> Result<()> {
        let wanted = self.owed.pop_front().ok_or_else(|| failed!("no result is owed"))?;
        if let Some(streams) = &mut self.host.streams {
            // Now and then the receiver stops for longer than a block takes.
            streams.blocked = self.dice.u8(..12) == 0 && self.owed.len() < 8;
            if streams.blocked {
                self.wait(45)?;
                self.host.streams.iter_mut().for_each(|streams| streams.blocked = false);
            }
            return same(self.host.until("beat", |host| host.streams.as_mut()?.receive())?, wanted);
        }
        let mut found = Vec::new();
        for _ in 0..4 {
            let word = self.host.read(DATA_OUT)?;
            found.extend(self.ordered(word).to_be_bytes());
        }
        same(&found[..], &wanted.data.to_le_bytes())
    }

    pub fn take_all(&mut self) -> Result<()> {
        self.flush()?;
        (0..self.owed.len()).try_for_each(|_| self.take())
    }

    /// Sends the rest of a message, and holds it to an outcome, which it then clears.
    pub fn finish(&mut self, steps: &[Step], outcome: u32) -> Result<()> {
        self.send(steps)?;
        self.take_all()?;
        self.reads(OUTCOME, !0, outcome)?;
        self.host.write(OUTCOME, outcome)?;
        self.reads(STATUS, STATUS_IDLE | STATUS_BUSY | STATUS_OUT_VALID, STATUS_IDLE)?;
        same(self.host.streams.as_mut().and_then(|streams| streams.receive()), None)
    }

    /// Runs a script under the keys that are loaded.
    pub fn play(&mut self, message: &Message, script: &Script) -> Result<()> {
        self.declare(message, script)?;
        let played = self.finish(&script.steps, script.outcome);
        played.map_err(|error| error.within(format_args!("{message:02x?}")))
    }

    /// Runs a message under the keys that are loaded.
    pub fn again(&mut self, message: &Message) -> Result<()> {
        self.play(message, &message.script())
    }

    pub fn run(&mut self, message: &Message) -> Result<()> {
        self.load(message)?;
        self.again(message)
    }

    /// Starts a message, and sends its first `count` beats.
    pub fn begin(&mut self, message: &Message, script: &Script, count: usize) -> Result<()> {
        self.load(message)?;
        self.declare(message, script)?;
        self.send(&script.steps[..count])?;
        self.flush()
    }

    /// Writes COMMAND.SUSPEND, takes the results still owed, and waits for it to take effect.
    pub fn pause(&mut self) -> Result<()> {
        self.flush()?;
        self.host.write(COMMAND, COMMAND_SUSPEND)?;
        self.take_all()?;
        for _ in 0..100 {
            if self.host.read(STATUS)? & STATUS_SUSPENDED != 0 {
                return Ok(());
            }
        }
        Err(failed!("STATUS.SUSPENDED never rises"))
    }

    /// Sets the open message aside, and leaves the peripheral idle.
    pub fn save(&mut self) -> Result<Saved> {
        self.pause()?;
        let mut saved = Saved::default();
        for (word, address) in saved.iter_mut().zip((AAD_BYTES..).step_by(4)) {
            *word = self.host.read(address)?;
        }
        self.host.write(COMMAND, COMMAND_ABORT)?;
        self.reads(STATUS, STATUS_IDLE | STATUS_SUSPENDED, STATUS_IDLE).map(|()| saved)
    }

    pub fn restore(&mut self, message: &Message, saved: &Saved) -> Result<()> {
        self.load(message)?;
        self.host.write(COMMAND, COMMAND_SUSPEND)?;
        for (&word, address) in saved.iter().zip((AAD_BYTES..).step_by(4)) {
            self.host.write(address, word)?;
        }
        self.host.write(COMMAND, COMMAND_RESUME)
    }
}
