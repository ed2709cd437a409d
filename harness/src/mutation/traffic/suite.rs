//! Software for a suite peripheral on either bus: messages in all ten modes, some malformed and some
//! interrupted, among locks, wipes and stray accesses. Any access may be refused.

use super::accesses::{self, write};
use super::plan::Plan;
use super::{CYCLES, Dice, Pins};
use crate::Result;
use crate::catalogue::Core;
use crate::drivers::host::registers::map::*;
use crate::drivers::host::{Access, Beat, Host, Noise};

/// How many words the register map spans.
const WORDS: u64 = 32;

/// The protection of a secure and privileged access.
const TRUSTED: u8 = 0b001;

struct Software {
    host: Host,
    dice: Dice,
    /// What was last written to each slot, so that a tag to be checked can be right.
    keys: [Vec<u8>; 2],
}

pub fn run(core: &Core, Pins { bench, dice }: Pins) -> Result<()> {
    let mut software = Software { host: Host::new(core, bench)?, dice, keys: Default::default() };
    while software.host.bench.cycles() < 6 * CYCLES {
        let Software { host, dice, .. } = &mut software;
        host.noise = Noise::new(dice.roll(), dice.pick(&[0, 0, 20, 60]));
        host.protect(Some(TRUSTED | dice.pick(&[0, 4])));
        match dice.roll() % 24 {
            0 | 1 => software.reset()?,
            2 => software.restrict()?,
            3..=6 => software.disturb()?,
            _ => software.message()?,
        }
    }
    Ok(())
}

impl Software {
    fn write(&mut self, address: u8, data: u32) -> Result<()> {
        write(&mut self.host, address, data)
    }

    /// A refused read gives zero.
    fn read(&mut self, address: u8) -> Result<u32> {
        Ok(self.host.access(Access::read(address))?.unwrap_or(0))
    }

    fn wait(&mut self, cycles: u64) -> Result<()> {
        (0..cycles).try_for_each(|_| self.host.tick())
    }

    fn reset(&mut self) -> Result<()> {
        self.keys = Default::default();
        self.host.reset()
    }

    /// Sets one bit of LOCK or ACCESS, which lasts until a reset.
    fn restrict(&mut self) -> Result<()> {
        let (any_lock, any_mode) = (self.dice.roll() % 4, 8 + self.dice.roll() % 10);
        let demand = self.dice.roll() % 3;
        let (register, bit) =
            self.dice.pick(&[(LOCK, any_lock), (LOCK, any_mode), (ACCESS, demand)]);
        if self.dice.one_in(3) {
            accesses::sideload(&mut self.host, &mut self.dice)?;
            self.write(LOCK, LOCK_KEY)?;
        }
        self.write(register, 1 << bit)?;
        self.read(register).map(drop)
    }

    /// Something that may happen at any time.
    fn disturb(&mut self) -> Result<()> {
        let (delay, roll) = (self.dice.roll() % 20, self.dice.roll());
        self.wait(delay)?;
        match self.dice.roll() % 12 {
            0 => {
                self.keys = Default::default();
                accesses::zeroize(&mut self.host)
            }
            1 => accesses::sideload(&mut self.host, &mut self.dice),
            2 => self.write(COMMAND, 1 << (roll % 5)),
            3 => self.write(IRQ_ENABLE, roll as u32),
            4 | 5 => {
                self.host.protect(Some(roll as u8 % 8));
                accesses::stray(&mut self.host, &mut self.dice, WORDS)?;
                self.host.protect(Some(TRUSTED));
                Ok(())
            }
            6 => accesses::stray(&mut self.host, &mut self.dice, WORDS),
            _ => [STATUS, 4 * (roll % WORDS) as u8]
                .into_iter()
                .try_for_each(|at| self.read(at).map(drop)),
        }
    }

    fn write_bytes(&mut self, port: u8, bytes: &[u8], plan: &Plan) -> Result<()> {
        let word = if plan.ctrl & CTRL_SWAP == 0 { u32::from_be_bytes } else { u32::from_le_bytes };
        for bytes in bytes.as_chunks().0 {
            self.write(port, word(*bytes))?;
            if self.dice.one_in(200) {
                self.disturb()?;
            }
        }
        Ok(())
    }

    /// Writes the keys that the slots do not hold yet, and then the other settings.
    fn configure(&mut self, plan: &Plan) -> Result<()> {
        for (slot, key) in plan.keys.iter().enumerate() {
            if *key != self.keys[slot] {
                self.write(CTRL, plan.ctrl & !CTRL_SLOT | (slot as u32 * CTRL_SLOT))?;
                self.keys[slot].clone_from(key);
                self.write_bytes(KEY, key, plan)?;
            }
        }
        self.write(CTRL, plan.ctrl)?;
        self.write_bytes(IV, &plan.iv, plan)?;
        plan.declared.iter().try_for_each(|&(register, bytes)| self.write(register, bytes))
    }

    fn message(&mut self) -> Result<()> {
        self.drain()?;
        if self.read(STATUS)? & (STATUS_IDLE | STATUS_SUSPENDED) != STATUS_IDLE {
            self.keys = Default::default();
            let command = self.dice.pick(&[COMMAND_ABORT, COMMAND_ZEROIZE]);
            self.write(COMMAND, command)?;
        }
        let plan = Plan::random(&self.keys, &mut self.dice);
        self.configure(&plan)?;
        let odds = self.dice.pick(&[4, 40, 400]);
        for &beat in &plan.beats {
            if !self.send(beat, &plan)? {
                // A beat that is on offer cannot be withdrawn.
                return self.reset();
            } else if self.dice.one_in(2 * odds) {
                self.disturb()?;
            } else if self.dice.one_in(odds) {
                self.suspend(&plan)?;
            }
        }
        self.drain()?;
        for register in [OUTCOME, IRQ_STATUS] {
            let events = self.read(register)?;
            let all_or_some = [events, events, events, self.dice.roll() as u32];
            let seen = self.dice.pick(&all_or_some);
            self.write(register, seen)?;
        }
        Ok(())
    }

    /// Says whether the beat went in, or on a stream the one before it.
    fn send(&mut self, beat: Beat, plan: &Plan) -> Result<bool> {
        if let Some(streams) = &mut self.host.streams {
            streams.send(beat);
            streams.blocked = self.dice.one_in(15);
            if streams.blocked {
                self.wait(40)?;
            }
            return self.wait_for_stream(1);
        }
        // Sometimes a result is left unread, so that two are owed.
        if self.read(STATUS)? & STATUS_OUT_VALID != 0 && !self.dice.one_in(3) {
            self.take_result()?;
        }
        if beat.last {
            self.write(LAST, beat.keep.count_ones())?;
        }
        let first = Access::write(
            DATA_IN,
            match plan.ctrl & CTRL_SWAP {
                0 => (beat.data as u32).swap_bytes(),
                _ => beat.data as u32,
            },
        );
        for _ in 0..3 {
            if self.host.access(first)?.is_some() {
                return self
                    .write_bytes(DATA_IN, &beat.data.to_le_bytes()[4..], plan)
                    .map(|()| true);
            }
            self.take_result()?;
        }
        Ok(false)
    }

    /// Says whether the stream came down to so many unsent beats.
    fn wait_for_stream(&mut self, most: usize) -> Result<bool> {
        for _ in 0..200 {
            let Some(streams) = &mut self.host.streams else { return Ok(true) };
            streams.blocked = false;
            while streams.receive().is_some() {}
            if streams.unsent() <= most {
                return Ok(true);
            }
            self.host.tick()?;
        }
        Ok(false)
    }

    fn take_result(&mut self) -> Result<()> {
        (0..4).try_for_each(|_| self.read(DATA_OUT).map(drop))
    }

    /// Lets the work that is under way end, and takes its results.
    fn drain(&mut self) -> Result<()> {
        self.wait_for_stream(0)?;
        for _ in 0..60 {
            match self.read(STATUS)? {
                status if status & STATUS_OUT_VALID != 0 => self.take_result()?,
                status if status & STATUS_BUSY != 0 => {}
                _ => break,
            }
        }
        self.wait(if self.host.streams.is_some() { 6 } else { 0 })
    }

    /// Saves the context. Usually it is then dropped and written back, perhaps with its count near a limit.
    fn suspend(&mut self, plan: &Plan) -> Result<()> {
        self.write(COMMAND, COMMAND_SUSPEND)?;
        self.drain()?;
        let addresses = (AAD_BYTES..CONTEXT + 32).step_by(4);
        let mut saved = addresses.clone().map(|at| self.read(at)).collect::<Result<Vec<_>>>()?;
        if plan.ctrl & CTRL_SCHEME != 0 && !self.dice.one_in(4) {
            if self.wait_for_stream(0)? {
                self.write(COMMAND, COMMAND_ABORT)?;
                self.write(COMMAND, COMMAND_SUSPEND)?;
            }
            self.stretch(&mut saved);
            addresses.zip(saved).try_for_each(|(at, word)| self.write(at, word))?;
        }
        self.write(COMMAND, COMMAND_RESUME)
    }

    /// Now and then moves a saved message to where a counter carries or a length runs out.
    fn stretch(&mut self, saved: &mut [u32]) {
        let any = 6 + self.dice.roll() % 56;
        let bits = self.dice.pick(&[16, 24, 32, 36, 36, 61, any]);
        let skipped: u64 = (1 << bits) - self.dice.pick(&[16, 32, 48, 64]);
        match self.dice.roll() % 5 {
            0 => saved[11] = (skipped / 16) as u32 | self.dice.pick(&[0, !3]),
            1 | 2 => {
                // The declared length of the open segment grows with its count, so that it still fits.
                let more = (skipped as u32).wrapping_sub(saved[2]);
                let declared = usize::from(saved[3] >> POSITION_SEGMENT.trailing_zeros() != 1);
                saved[declared] = saved[declared].wrapping_add(more);
                (saved[2], saved[3]) = (skipped as u32, saved[3] | (skipped >> 32) as u32);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::catalogue::Bus;
    use crate::{sim, testing};

    /// The software is the same on AXI, and on APB one cycle shows a whole access.
    #[test]
    fn traffic_meets_every_outcome_of_every_mode_and_is_taken_at_every_register() {
        testing::each_core(
            |core| !core.schemes().is_empty() && core.bus == Some(Bus::Apb),
            |core| {
                let bench = sim::open(core, &sim::Options::default())?;
                let layout = bench.layout().clone();
                let (mut ctrl, mut outcomes, mut written) = (0, BTreeSet::new(), BTreeSet::new());
                for frame in super::super::record(core, bench)? {
                    let pin = |name| frame[layout.find(name).unwrap().offset];
                    if ["psel", "penable", "pready", "pslverr"].map(pin) != [1, 1, 1, 0] {
                        continue;
                    }
                    written.extend((pin("pwrite") == 1).then_some(pin("paddr") as u8));
                    match (pin("paddr") as u8, pin("pwrite")) {
                        (CTRL, 1) => ctrl = pin("pwdata"),
                        (OUTCOME, 0) => {
                            let scheme = (ctrl & CTRL_SCHEME) >> CTRL_SCHEME.trailing_zeros();
                            let mode = if scheme == 0 { ctrl & CTRL_MODE } else { 4 + scheme };
                            outcomes.insert((mode, pin("prdata")));
                        }
                        _ => {}
                    }
                }
                let wanted = (0..10).map(|mode| (mode, OUTCOME_PASSED));
                let wanted = wanted.chain((5..10).map(|mode| (mode, OUTCOME_MALFORMED)));
                let wanted = wanted.chain((5..9).map(|mode| (mode, OUTCOME_TAG_WRONG)));
                let wanted = BTreeSet::from_iter(wanted.chain([(9, OUTCOME_EQUAL_KEYS)]));
                assert_eq!(&wanted - &outcomes, BTreeSet::new());
                assert!((OUTCOME..CONTEXT + 32).step_by(4).all(|at| written.contains(&at)));
                Ok(())
            },
        );
    }
}
