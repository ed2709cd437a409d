//! Measures the cycles of a core that takes packets, with neither side stalling.

use serde::{Deserialize, Serialize};

use super::{Passage, RUN, rate};
use crate::catalogue::{Core, Timing};
use crate::drivers::engine::PATIENCE;
use crate::drivers::packets::{Beat, IV_BYTES, Link, Packet};
use crate::{Direction, Result, Size, failed, sim};

/// The bytes of text in a packet: RFC 2544's sizes of Ethernet frame, and a jumbo frame.
const SIZES: [usize; 8] = [64, 128, 256, 512, 1024, 1280, 1518, 9000];

/// The pace of packets that follow each other at once, with no associated data.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PacketRate {
    pub key_bits: Size,
    /// Of text.
    pub bytes: usize,
    /// The most from one packet to the next, going in or coming out, in any order of directions.
    pub cycles: u64,
}

fn packet(direction: Direction, bytes: usize) -> Vec<Beat> {
    Packet { direction, iv: &[0; IV_BYTES], aad: &[], text: &vec![0; bytes], tag: &[0; 16] }.beats()
}

/// Offers beats back to back, and takes their results as they come.
fn run(link: &mut Link, beats: Vec<Beat>) -> Result<Vec<Passage>> {
    let (count, start) = (beats.len(), link.bench.cycles());
    let (mut passages, mut received, mut last_result) = (Vec::new(), 0, 0);
    link.send(beats);
    while received < count {
        let took = link.tick()?.input.is_some();
        let edge = link.bench.cycles() - start;
        passages.extend(took.then_some(Passage { first_in: edge, last_in: edge, first_out: 0 }));
        if link.receive().is_some() {
            let passage = passages.get_mut(received);
            passage.ok_or_else(|| failed!("the core gave a result for no beat"))?.first_out = edge;
            (received, last_result) = (received + 1, edge);
        } else if edge - last_result > PATIENCE {
            return Err(failed!("the core hangs: no result for {PATIENCE} cycles"));
        }
    }
    Ok(passages)
}

/// A row for each key size. A block is a beat of one long packet, and the key's set-up is that of
/// an idle core.
pub(crate) fn beats(core: &Core, options: &sim::Options) -> Result<Vec<Timing>> {
    let mut link = Link::new(sim::open(core, options)?)?;
    let row = |&key_bits: &Size| {
        link.load_key(&vec![0; key_bits.bytes()])?;
        let passages = run(&mut link, packet(Direction::Encrypt, 16 * RUN))?;
        let (blocks, cycles) = rate(&passages)?;
        let latency = passages.iter().map(|one| one.first_out - one.last_in).max().unwrap_or(0);
        let key_setup = Some(passages[0].first_in);
        Ok(Timing { key_bits, block_bits: Size::Bits128, blocks, cycles, latency, key_setup })
    };
    core.key_bits.iter().map(row).collect()
}

/// A rate for each key size and each of [`SIZES`].
pub(super) fn rates(core: &Core, link: &mut Link) -> Result<Vec<PacketRate>> {
    use Direction::{Decrypt, Encrypt};
    // Each direction follows each.
    const ORDER: [Direction; 5] = [Encrypt, Encrypt, Decrypt, Decrypt, Encrypt];
    let mut rates = Vec::new();
    for &key_bits in &core.key_bits {
        link.load_key(&vec![0; key_bits.bytes()])?;
        for bytes in SIZES {
            let passages = run(link, ORDER.map(|direction| packet(direction, bytes)).concat())?;
            let headers = Vec::from_iter(passages.iter().step_by(passages.len() / ORDER.len()));
            let gaps = headers.windows(2).flat_map(|pair| {
                [pair[1].first_in - pair[0].first_in, pair[1].first_out - pair[0].first_out]
            });
            rates.push(PacketRate { key_bits, bytes, cycles: gaps.max().unwrap_or(0) });
        }
    }
    Ok(rates)
}
