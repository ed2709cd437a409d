//! Whole messages through a peripheral, which does the chaining, and the cycles that they take.

use serde::{Deserialize, Serialize};

use super::{Beat, Host, registers};
use crate::catalogue::Core;
use crate::cipher::{self, Cipher, Message};
use crate::{Direction, Mode, Result, Size, failed, sim};

const BLOCK: usize = 16;

impl Host {
    /// Keeps as many blocks written ahead as the peripheral takes. Reads wait for their result.
    fn through_ports(&mut self, text: &mut [u8]) -> Result<()> {
        let (blocks, mut sent) = (text.len().div_ceil(BLOCK), 0);
        for taken in 0..blocks {
            while sent < blocks.min(taken + self.depth) {
                let mut block = [0; BLOCK];
                block.iter_mut().zip(&text[sent * BLOCK..]).for_each(|(to, from)| *to = *from);
                self.write_bytes(registers::DATA_IN, &block)?;
                sent += 1;
            }
            let mut bytes = text[taken * BLOCK..].iter_mut();
            for _ in 0..4 {
                let word = self.read(registers::DATA_OUT)?.to_be_bytes();
                word.into_iter().zip(&mut bytes).for_each(|(from, to)| *to = from);
            }
        }
        Ok(())
    }

    /// Sends `text` as one packet, and replaces it with the packet that comes back.
    pub fn through_streams(&mut self, text: &mut [u8]) -> Result<()> {
        let beats: Vec<_> = Beat::packet(text).collect();
        let streams = self.streams.as_mut().ok_or_else(|| failed!("APB has no streams"))?;
        beats.iter().for_each(|beat| streams.send(*beat));
        for (sent, bytes) in beats.iter().zip(text.chunks_mut(BLOCK)) {
            let beat = self.until("beat on m_axis", |host| host.streams.as_mut()?.receive())?;
            if (beat.keep, beat.last, beat.ragged) != (sent.keep, sent.last, false) {
                return Err(failed!("a beat came back with another tkeep, tlast or tuser"));
            }
            bytes.copy_from_slice(&beat.data.to_le_bytes()[..bytes.len()]);
        }
        Ok(())
    }
}

impl Cipher for Host {
    fn start(&mut self, message: &Message) -> Result<()> {
        if self.streams.is_none() && self.depth == 0 {
            self.depth = registers::depth(self.read(registers::CAPS)?);
        }
        // On a stream each part is a packet, so the chain must outlast tlast.
        let chain = if self.streams.is_some() { registers::CTRL_CHAIN } else { 0 };
        let ctrl = registers::ctrl(message.mode, message.direction, message.key_size()?);
        self.write(registers::CTRL, ctrl | chain)?;
        self.write_bytes(registers::KEY, message.key)?;
        self.write_bytes(registers::IV, message.iv)
    }

    fn process(&mut self, text: &mut [u8]) -> Result<()> {
        if self.streams.is_some() { self.through_streams(text) } else { self.through_ports(text) }
    }

    fn cycles(&self) -> u64 {
        self.bench.cycles()
    }
}

/// What software sees of one mode, direction and key size, with a bus that never idles or stalls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rate {
    pub mode: Mode,
    pub direction: Direction,
    pub key_bits: Size,
    /// What each further block adds to a long message.
    pub cycles_per_block: f64,
    /// From the first cycle of one block's input to the last of its output, once the key is set up.
    pub single_block_cycles: u64,
}

/// Measures every mode, direction and key size of a peripheral.
pub fn rates(core: &Core, options: &sim::Options) -> Result<Vec<Rate>> {
    // Long enough that a pipeline's queues fill, and a bubble in every so many blocks would show.
    const BLOCKS: usize = 36;
    let mut cipher = cipher::open(core, options)?;
    let mut rates = Vec::new();
    for &key_bits in &core.key_bits {
        for &mode in &core.modes {
            for direction in Direction::ALL {
                let key = &[0; 32][..key_bits.bytes()];
                let iv: &[u8] = if mode == Mode::Ecb { &[] } else { &[0; BLOCK] };
                cipher.start(&Message { mode, direction, key, iv, block: Size::Bits128 })?;
                let mut time = |blocks: usize| -> Result<u64> {
                    let start = cipher.cycles();
                    cipher.process(&mut vec![0; blocks * BLOCK])?;
                    Ok(cipher.cycles() - start)
                };
                time(1)?;
                let single_block_cycles = time(1)?;
                let (short, long) = (time(4)?, time(4 + BLOCKS)?);
                let cycles_per_block = (long - short) as f64 / BLOCKS as f64;
                rates.push(Rate {
                    mode,
                    direction,
                    key_bits,
                    cycles_per_block,
                    single_block_cycles,
                });
            }
        }
    }
    Ok(rates)
}
