//! Measures the cycles that whole messages take through a peripheral.

use serde::{Deserialize, Serialize};

use crate::catalogue::Core;
use crate::cipher::{self, Message};
use crate::{Direction, Mode, Result, Size, sim};

const BLOCK: usize = 16;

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
