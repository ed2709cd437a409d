//! Settings, packets and stray accesses for an AXI peripheral, with every channel stalling.

use super::accesses::{self, write};
use super::{CYCLES, Dice, Pins};
use crate::catalogue::Core;
use crate::drivers::host::{Beat, Host, Noise, registers};
use crate::{Direction, Result};

pub fn run(core: &Core, Pins { bench, mut dice }: Pins) -> Result<()> {
    let mut host = Host::new(core, bench)?;
    while host.bench.cycles() < 2 * CYCLES {
        host.noise = Noise::new(dice.roll(), dice.pick(&[0, 20, 70]));
        match dice.roll() % 20 {
            0 => host.reset()?,
            1 => accesses::zeroize(&mut host)?,
            2 => accesses::sideload(&mut host, &mut dice)?,
            3..=6 => configure(core, &mut host, &mut dice)?,
            7..=12 => accesses::stray(&mut host, &mut dice, 16)?,
            _ => packet(&mut host, &mut dice),
        }
        for _ in 0..dice.pick(&[0, 3, 30, 100]) {
            host.tick()?;
        }
    }
    Ok(())
}

/// What software does before a message. Any of it may be refused, if one is under way.
fn configure(core: &Core, host: &mut Host, dice: &mut Dice) -> Result<()> {
    let key = dice.pick(&core.key_bits);
    let ctrl = registers::ctrl(dice.pick(&core.modes), dice.pick(&Direction::ALL), key);
    write(host, registers::CTRL, ctrl | dice.pick(&[0, registers::CTRL_CHAIN]))?;
    for (port, words) in [(registers::KEY, key.bits() / 32), (registers::IV, 4)] {
        (0..words).try_for_each(|_| write(host, port, dice.roll() as u32))?;
    }
    Ok(())
}

/// Queues a message, unless the last is still waiting. Now and then a beat is ragged.
fn packet(host: &mut Host, dice: &mut Dice) {
    let Some(streams) = host.streams.as_mut().filter(|streams| streams.unsent() == 0) else {
        return;
    };
    while streams.receive().is_some() {}
    let mut text = vec![0; dice.pick(&[5, 16, 16, 37, 64, 320])];
    dice.0.fill(&mut text);
    for beat in Beat::packet(&text) {
        let keep = if dice.one_in(40) { dice.roll() as u16 } else { beat.keep };
        streams.send(Beat { keep, ..beat });
    }
}
