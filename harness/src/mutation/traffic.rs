//! Seeded random traffic at a core's pins, within its protocol: stalls, resets, wipes and bad requests.

use crate::catalogue::{Bus, Core};
use crate::sim::Bench;
use crate::{Result, Size};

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

/// The frames of a run that starts just after a reset. There are none for a bus other than APB.
pub fn record(core: &Core, mut bench: Bench) -> Result<Vec<Vec<u32>>> {
    let recording = bench.record();
    let pins = Pins { bench, dice: Dice(fastrand::Rng::with_seed(197)) };
    match core.bus {
        None => engine(core, pins)?,
        Some(Bus::Apb) => apb(pins)?,
        Some(_) => {}
    }
    Ok(recording.take())
}

fn engine(core: &Core, mut pins: Pins) -> Result<()> {
    let code = |size: Size| size.bits() as u64 / 64 - 2;
    let (mut key_beats_left, mut in_beats_left, mut key_len) = (0, 0, 0);
    while pins.bench.cycles() < CYCLES {
        let [key_odds, in_odds, out_odds, clear_odds] =
            [[2, 30, 300], [1, 2, 30], [1, 2, 12], [40, 400, 4000]]
                .map(|odds| pins.dice.pick(&odds));
        for _ in 0..400 {
            if !pins.is_high("key_valid") {
                pins.raise_one_in("key_valid", if key_beats_left > 0 { 2 } else { key_odds });
                pins.scramble("key_data");
                if key_beats_left == 0 {
                    let is_bad = core.key_bits.len() > 1 && pins.dice.one_in(10);
                    key_len = if is_bad { 3 } else { code(pins.dice.pick(&core.key_bits)) };
                    pins.set("key_len", key_len);
                    pins.scramble("block_len");
                }
            }
            if !pins.is_high("in_valid") {
                pins.raise_one_in("in_valid", in_odds);
                pins.scramble("in_data");
                pins.scramble("in_key");
                if in_beats_left == 0 {
                    pins.scramble("in_decrypt");
                }
            }
            pins.raise_one_in("out_ready", out_odds);
            let (_, cleared) = pins.cycle(clear_odds)?;

            let key_beats = if core.key_width == 32 && key_len != 3 { 4 + 2 * key_len } else { 1 };
            let in_beats = if core.data_width == 32 { 4 } else { 1 };
            for (valid, ready, left, beats) in [
                ("key_valid", "key_ready", &mut key_beats_left, key_beats),
                ("in_valid", "in_ready", &mut in_beats_left, in_beats),
            ] {
                if cleared || pins.is_high(valid) && pins.is_high(ready) {
                    *left = if cleared { 0 } else { (*left + beats - 1) % beats };
                    pins.set(valid, false);
                }
            }
        }
    }
    Ok(())
}

/// Bursts of accesses to one register, as long as a key or a block is, or shorter.
fn apb(mut pins: Pins) -> Result<()> {
    const CLEAR_ODDS: u64 = 3000;
    while pins.bench.cycles() < 4 * CYCLES {
        let dice = &mut pins.dice;
        let (anywhere, any_word, data_word) = (dice.roll(), dice.roll() % 16, 5 + dice.roll() % 4);
        let address =
            if dice.one_in(30) { anywhere } else { 4 * dice.pick(&[any_word, data_word]) };
        let (write, length) = (dice.one_in(2), dice.pick(&[1, 1, 2, 4, 4, 4, 4, 8]));
        pins.raise_one_in("sideload_valid", 2);
        pins.scramble("sideload_len");
        pins.scramble("sideload_key");
        for _ in 0..length {
            pins.set("paddr", address);
            pins.set("pwrite", write);
            pins.scramble("pwdata");
            pins.scramble("pprot");
            pins.set("pstrb", if write { 15u8 } else { 0 });
            if write && pins.dice.one_in(50) {
                pins.scramble("pstrb");
            }
            pins.set("psel", false);
            while pins.dice.one_in(4) {
                pins.scramble("penable");
                pins.cycle(CLEAR_ODDS)?;
            }
            pins.set("psel", true);
            pins.set("penable", false);
            let (mut ended, _) = pins.cycle(CLEAR_ODDS)?;
            pins.set("penable", true);
            while !ended {
                ended = pins.cycle(CLEAR_ODDS)?.0 || pins.is_high("pready");
            }
        }
    }
    Ok(())
}
