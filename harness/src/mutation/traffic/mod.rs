//! Seeded random traffic at a core's pins, within its protocol: stalls, resets, wipes and bad requests.

mod accesses;
mod apb;
mod axi;
mod engine;
mod kuo;
mod packets;
mod plan;
mod suite;

use crate::Result;
use crate::catalogue::{Bus, Core};
use crate::sim::Bench;

const CYCLES: u64 = 40_000;

struct Dice(fastrand::Rng);

impl Dice {
    fn roll(&mut self) -> u64 {
        self.0.u64(..)
    }

    fn one_in(&mut self, odds: u64) -> bool {
        self.roll().is_multiple_of(odds)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll() as usize % choices.len()]
    }
}

/// Drives and reads pins by name, passing over those that the core lacks.
struct Pins {
    bench: Bench,
    dice: Dice,
}

impl Pins {
    fn set(&mut self, name: &str, value: impl Into<u128>) {
        self.bench.set_optional(self.bench.layout().find(name), value);
    }

    fn is_high(&self, name: &str) -> bool {
        self.bench.layout().find(name).is_some_and(|pin| self.bench.is_high(pin))
    }

    fn raise_one_in(&mut self, name: &str, odds: u64) {
        let high = self.dice.one_in(odds);
        self.set(name, high);
    }

    fn scramble(&mut self, name: &str) {
        let Some(pin) = self.bench.layout().find(name) else { return };
        if pin.width.is_multiple_of(32) {
            let words = std::iter::repeat_with(|| (self.dice.roll() as u32).to_be_bytes());
            let bytes: Vec<_> = words.take(pin.width / 32).flatten().collect();
            self.bench.set_bytes(pin, &bytes);
        } else {
            self.bench.set(pin, self.dice.roll());
        }
    }

    /// One cycle, now and then with a reset or a wipe. Says whether it had a reset, and either.
    fn cycle(&mut self, odds: u64) -> Result<(bool, bool)> {
        let reset = self.dice.one_in(2 * odds);
        self.bench.set(self.bench.layout().reset, !reset);
        self.raise_one_in("zeroize", odds);
        self.bench.cycle()?;
        Ok((reset, reset || self.is_high("zeroize")))
    }
}

/// The frames of a run that starts just after a reset.
pub fn record(core: &Core, mut bench: Bench) -> Result<Vec<Vec<u32>>> {
    let recording = bench.record();
    let pins = Pins { bench, dice: Dice(fastrand::Rng::with_seed(197)) };
    match core.bus {
        None if core.takes_packets() => packets::run(pins)?,
        None => engine::run(core, pins)?,
        Some(_) if !core.schemes().is_empty() => suite::run(core, pins)?,
        Some(Bus::Apb) => apb::run(pins)?,
        Some(Bus::Axi) => axi::run(core, pins)?,
        Some(Bus::Kuo) => kuo::run(pins)?,
    }
    Ok(recording.take())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::catalogue::Interface;
    use crate::catalogue::interface::{Cargo, Way};
    use crate::sim;
    use crate::testing::{Reach, each_within};

    #[test]
    fn traffic_moves_every_pin_and_draws_many_results() {
        let applies = |core: &Core| !core.is_engine() || core.name == "aes128_cell4";
        each_within(Reach::Generators, applies, |core| {
            let bench = sim::open(core, &sim::Options::default())?;
            let layout = bench.layout().clone();
            let frames = record(core, bench)?;
            for port in Interface::of(core)?.ports.iter().filter(|port| port.name != layout.clock) {
                let words = layout.find(&port.name).unwrap().words();
                let values: BTreeSet<_> =
                    frames.iter().map(|frame| &frame[words.clone()]).collect();
                let is_result = port.way == Way::Out && port.carries.contains(&Cargo::Text);
                let least = if is_result { 100 } else { 2 };
                let (name, found) = (&port.name, values.len());
                assert!(found >= least, "{name} of {} has {found} values", core.name);
            }
            Ok(())
        });
    }
}
