//! Accesses to an APB peripheral's registers.

use super::{CYCLES, Pins};
use crate::Result;

/// Bursts of accesses to one register, as long as a key or a block is, or shorter.
pub fn run(mut pins: Pins) -> Result<()> {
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
