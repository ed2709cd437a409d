//! Measures an engine's cycle counts in simulation, with neither side stalling.

pub(crate) mod packets;
pub(crate) mod peripheral;
mod schemes;

pub(crate) use schemes::SchemeCycles;

use crate::catalogue::{Core, Timing};
use crate::drivers::BlockCipher;
use crate::drivers::engine::{Driver, PATIENCE, Ports};
use crate::sim::{self, Bench};
use crate::{Direction, Result, Size, failed};

/// Blocks in a run: enough to fill the deepest pipeline and leave `STEADY` behind it.
const RUN: usize = 160;
/// How many of a run's last blocks the rate is read from.
const STEADY: usize = 64;

/// The edges, counted from 1, on which one block's beats moved.
#[derive(Clone, Copy, Default)]
struct Passage {
    first_in: u64,
    last_in: u64,
    first_out: u64,
}

/// Offers blocks back to back, one in each of `directions`, and takes results as they come.
fn run(bench: &mut Bench, block: Size, directions: &[Direction]) -> Result<Vec<Passage>> {
    let Ports { input, output, in_decrypt, .. } = Ports::find(bench)?;
    let beats = block.bytes() / input.beat(block.bytes());
    let mut passages = vec![Passage::default(); directions.len()];
    let (mut sent, mut received, mut edge, mut last_result) = (0, 0, 0, 0);
    while received < beats * directions.len() {
        let next = directions.get(sent / beats);
        bench.set(input.valid, next.is_some());
        bench.set_optional(in_decrypt, next == Some(&Direction::Decrypt));
        bench.cycle()?;
        edge += 1;
        if input.moved(bench) {
            let passage = &mut passages[sent / beats];
            if sent % beats == 0 {
                passage.first_in = edge;
            }
            passage.last_in = edge;
            sent += 1;
        }
        if output.moved(bench) {
            if received % beats == 0 {
                passages[received / beats].first_out = edge;
            }
            received += 1;
            last_result = edge;
        }
        if received > sent / beats * beats {
            return Err(failed!("the core gave a result for no block"));
        } else if edge - last_result > PATIENCE {
            return Err(failed!("the core hangs: no result for {PATIENCE} cycles"));
        }
    }
    bench.set(input.valid, false);
    Ok(passages)
}

/// The fewest blocks after which the pattern of results repeats, and the cycles that they take.
fn rate(passages: &[Passage]) -> Result<(u64, u64)> {
    let edges: Vec<_> =
        passages[passages.len() - STEADY..].iter().map(|passage| passage.first_out).collect();
    let repeats = |blocks: usize| {
        let cycles = edges[blocks] - edges[0];
        edges
            .windows(blocks + 1)
            .all(|window| window[blocks] - window[0] == cycles)
            .then_some((blocks as u64, cycles))
    };
    (1..=STEADY / 2).find_map(repeats).ok_or_else(|| failed!("the core settles to no steady rate"))
}

fn load_key(driver: &mut Driver, key: Size, block: Size) -> Result<()> {
    driver.load_key(&vec![0; key.bytes()], block)
}

fn one_way(driver: &mut Driver, key: Size, block: Size, direction: Direction) -> Result<Timing> {
    // A first block turns the core to this direction, which is not a cost of the key that follows.
    load_key(driver, key, block)?;
    run(driver.bench(), block, &[direction])?;
    load_key(driver, key, block)?;
    let passages = run(driver.bench(), block, &[direction; RUN])?;
    let (blocks, cycles) = rate(&passages)?;
    Ok(Timing {
        key_bits: key,
        block_bits: block,
        blocks,
        cycles,
        latency: passages
            .iter()
            .map(|passage| passage.first_out - passage.last_in)
            .max()
            .unwrap_or(0),
        key_setup: Ports::find(driver.bench())?.key.map(|_| passages[0].first_in),
    })
}

fn sizes(core: &Core) -> impl Iterator<Item = (Size, Size)> {
    core.block_bits.iter().flat_map(|&block| core.key_bits.iter().map(move |&key| (key, block)))
}

/// A row for each key size and block size, each figure being that of the slower direction.
pub fn measure(core: &Core, options: &sim::Options) -> Result<Vec<Timing>> {
    let mut driver = Driver::new(sim::open(core, options)?)?;
    let row = |(key, block)| {
        let mut worst = one_way(&mut driver, key, block, core.directions[0])?;
        for &direction in &core.directions[1..] {
            let other = one_way(&mut driver, key, block, direction)?;
            if other.cycles * worst.blocks > worst.cycles * other.blocks {
                (worst.blocks, worst.cycles) = (other.blocks, other.cycles);
            }
            worst.latency = worst.latency.max(other.latency);
            worst.key_setup = worst.key_setup.max(other.key_setup);
        }
        Ok(worst)
    };
    sizes(core).map(row).collect()
}

/// A row for each key size and block size, in one direction.
pub fn measure_in(
    core: &Core,
    options: &sim::Options,
    direction: Direction,
) -> Result<Vec<Timing>> {
    let mut driver = Driver::new(sim::open(core, options)?)?;
    sizes(core).map(|(key, block)| one_way(&mut driver, key, block, direction)).collect()
}

/// The most cycles that one change of direction adds to a run of blocks, over all sizes.
pub fn turnaround(core: &Core, options: &sim::Options) -> Result<u64> {
    let [one, other] = core.directions[..] else {
        return Ok(0);
    };
    let mut driver = Driver::new(sim::open(core, options)?)?;
    let mut worst = 0;
    for (key, block) in sizes(core) {
        load_key(&mut driver, key, block)?;
        for (from, to) in [(one, other), (other, one)] {
            let mut span = |directions: [Direction; 4]| {
                run(driver.bench(), block, &directions)
                    .map(|passages| passages[3].first_out - passages[0].first_out)
            };
            // Of the three gaps between results, one is before a block of `from` and two of `to`.
            let unturned = (span([from; 4])? + 2 * span([to; 4])?) / 3;
            worst = worst.max(span([from, from, to, to])?.saturating_sub(unturned));
        }
    }
    Ok(worst)
}
