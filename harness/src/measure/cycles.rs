//! Cycle counts from simulation.

use super::Figures;
use crate::catalogue::{Core, Timing};
use crate::cipher::{self, Message};
use crate::{Mode, Result, host, sim, timing};

/// The length of the shorter of the two messages whose difference gives a peripheral's rate.
const BLOCKS: u64 = 16;

/// The figures that need no synthesis.
pub fn simulate(core: &Core, options: &sim::Options) -> Result<Figures> {
    Ok(Figures {
        name: core.name.clone(),
        cycles: if core.is_engine() {
            timing::measure(core, options)?
        } else if core.takes_packets() {
            timing::packets::beats(core, options)?
        } else {
            through_bus(core, options)?
        },
        modes: if core.registers.is_some() { host::rates(core, options)? } else { Vec::new() },
        ..Figures::default()
    })
}

/// A row for each size, in ECB. `latency` is the whole time of a one-block message once the key is loaded.
fn through_bus(core: &Core, options: &sim::Options) -> Result<Vec<Timing>> {
    let mut cipher = cipher::open(core, options)?;
    let mut rows = Vec::new();
    for &block_bits in &core.block_bits {
        for &key_bits in &core.key_bits {
            let key = vec![0; key_bits.bytes()];
            cipher.start(&Message {
                mode: Mode::Ecb,
                direction: core.directions[0],
                key: &key,
                iv: &[],
                block: block_bits,
            })?;
            let mut time = |blocks: u64| {
                let before = cipher.cycles();
                cipher
                    .process(&mut vec![0; blocks as usize * block_bits.bytes()])
                    .map(|()| cipher.cycles() - before)
            };
            // The first block also waits for the key's set-up.
            time(1)?;
            let (latency, short, long) = (time(1)?, time(BLOCKS)?, time(2 * BLOCKS)?);
            let cycles = long.saturating_sub(short);
            let common = (1..=BLOCKS)
                .rev()
                .find(|&n| BLOCKS.is_multiple_of(n) && cycles.is_multiple_of(n))
                .unwrap_or(1);
            rows.push(Timing {
                key_bits,
                block_bits,
                blocks: BLOCKS / common,
                cycles: cycles / common,
                latency,
                key_setup: None,
            });
        }
    }
    Ok(rows)
}
