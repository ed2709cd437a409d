//! Three hosts at once on the Rijndael processor's handshakes, with instructions in any order.

use super::{CYCLES, Dice, Pins};
use crate::drivers::kuo::Opcode;
use crate::{Direction, Result};

/// Mostly the steps of a block, so that enough of them come in order.
fn instruction(dice: &mut Dice) -> u8 {
    let cipher = Opcode::cipher(dice.pick(&Direction::ALL));
    match dice.roll() % 40 {
        0 => dice.roll() as u8 & 0xf,
        1..=3 => Opcode::INPUT_KEY.0,
        _ => dice.pick(&[Opcode::INPUT_DATA, cipher, Opcode::OUTPUT_DATA]).0,
    }
}

pub fn run(mut pins: Pins) -> Result<()> {
    const CHANNELS: [(&str, &str); 3] =
        [("op_req", "op_ack"), ("in_req", "in_ack"), ("out_req", "out_ack")];
    while pins.bench.cycles() < 2 * CYCLES {
        let paces = CHANNELS.map(|_| pins.dice.pick(&[1, 2, 8]));
        for _ in 0..1500 {
            // What is bundled with a request means nothing until that rises.
            if !pins.is_high("op_req") {
                let opcode = instruction(&mut pins.dice);
                pins.set("op", opcode);
            }
            if !pins.is_high("in_req") {
                pins.scramble("in_data");
            }
            for ((request, acknowledge), pace) in CHANNELS.into_iter().zip(paces) {
                if pins.dice.one_in(pace) {
                    pins.set(request, !pins.is_high(acknowledge));
                }
            }
            pins.bench.cycle()?;
        }
        if pins.dice.one_in(3) {
            CHANNELS.iter().for_each(|(request, _)| pins.set(request, false));
            pins.bench.reset()?;
        }
    }
    Ok(())
}
