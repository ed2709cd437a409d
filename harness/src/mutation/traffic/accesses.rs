//! What a bus's driver does to any peripheral between messages, or in the middle of one.

use super::Dice;
use crate::Result;
use crate::drivers::host::{Access, Host, registers};

/// A write that may be refused.
pub fn write(host: &mut Host, address: u8, data: u32) -> Result<()> {
    host.access(Access::write(address, data)).map(drop)
}

pub fn zeroize(host: &mut Host) -> Result<()> {
    let zeroize = host.bench.pin("zeroize")?;
    host.bench.set(zeroize, true);
    host.tick()?;
    host.bench.set(zeroize, false);
    Ok(())
}

pub fn sideload(host: &mut Host, dice: &mut Dice) -> Result<()> {
    let mut key = [0; 32];
    dice.0.fill(&mut key);
    let bench = &mut host.bench;
    bench.set_bytes(bench.pin("sideload_key")?, &key);
    bench.set(bench.pin("sideload_len")?, dice.roll());
    bench.set(bench.pin("sideload_valid")?, !dice.one_in(4));
    write(host, registers::COMMAND, registers::COMMAND_SIDELOAD)
}

/// A read and a write at once, usually within the first so many `words` of the map.
pub fn stray(host: &mut Host, dice: &mut Dice, words: u64) -> Result<()> {
    let mut address =
        || (if dice.one_in(30) { dice.roll() } else { 4 * (dice.roll() % words) }) as u8;
    let (read, written) = (Access::read(address()), address());
    let strobes = if dice.one_in(20) { dice.roll() as u8 & 0xf } else { 0xf };
    let data = dice.roll() as u32 & dice.pick(&[0x7, u32::MAX]);
    let accesses = [read, Access { strobes, ..Access::write(written, data) }];
    accesses.into_iter().for_each(|access| host.post(access));
    accesses.into_iter().try_for_each(|access| host.reply(access).map(drop))
}
