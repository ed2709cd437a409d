//! Measures the cycles that GCM, GMAC, CCM, CMAC and XTS take on a core that has them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::packets::{self, PacketRate};
use crate::catalogue::Core;
use crate::drivers::host::{Beat, Host, Suite};
use crate::drivers::packets::Framer;
use crate::drivers::{Header, Sealer};
use crate::refmodel::Scheme;
use crate::{Direction, Result, Size, failed, sim};

const BLOCK: usize = 16;

/// A short packet and a disk sector.
const MESSAGES: [(Scheme, usize); 2] = [(Scheme::Gcm, 64), (Scheme::Xts, 512)];

/// What is measured of a core's schemes, with a bus that never idles or stalls. A core without
/// them has none of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SchemeCycles {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub schemes: Vec<SchemeRate>,
    /// Only of a suite peripheral with streams.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<MessageTime>,
    /// Only of a core that takes packets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub packets: Vec<PacketRate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SchemeRate {
    pub mode: Scheme,
    pub direction: Direction,
    pub key_bits: Size,
    /// What each further block adds to the text, or to the message of a MAC.
    pub cycles_per_block: f64,
}

/// The time of a message with no associated data, under keys that an earlier message has used.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MessageTime {
    pub mode: Scheme,
    pub direction: Direction,
    pub key_bits: Size,
    pub bytes: usize,
    /// From the edge that takes its first beat to the edge that takes its last result.
    pub cycles: u64,
}

impl SchemeCycles {
    /// Measures every scheme, direction and key size that a core has.
    pub fn measure(core: &Core, options: &sim::Options) -> Result<Self> {
        let mut measured = Self::default();
        if core.takes_packets() {
            let mut framer = Framer::attach(core, sim::open(core, options)?)?;
            measured.schemes = rates(core, &mut framer)?;
            measured.packets = packets::rates(core, &mut framer.link)?;
        } else if !core.schemes().is_empty() {
            let mut suite = Suite::attach(core, sim::open(core, options)?)?;
            measured.schemes = rates(core, &mut suite)?;
            if suite.host.streams.is_some() {
                measured.messages = messages(core, &mut suite)?;
            }
        }
        Ok(measured)
    }

    /// The cycles a block of each scheme and direction, in the order of the key sizes.
    pub fn rate_rows(&self) -> Vec<(Scheme, Direction, Vec<f64>)> {
        let mut rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for rate in &self.schemes {
            let cycles = (100.0 * rate.cycles_per_block).round() / 100.0;
            rows.entry((rate.mode, rate.direction)).or_default().push(cycles);
        }
        rows.into_iter().map(|((mode, direction), cycles)| (mode, direction, cycles)).collect()
    }

    /// The cycles of a message of each scheme, direction and length, in the order of the key sizes.
    pub fn message_rows(&self) -> Vec<(Scheme, Direction, usize, Vec<u64>)> {
        let mut rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for time in &self.messages {
            rows.entry((time.mode, time.direction, time.bytes)).or_default().push(time.cycles);
        }
        rows.into_iter().map(|((mode, way, bytes), cycles)| (mode, way, bytes, cycles)).collect()
    }

    /// The cycles that a packet of each length takes, under the slowest key size.
    pub fn packet_rows(&self) -> Vec<(usize, u64)> {
        let mut rows = BTreeMap::new();
        for rate in &self.packets {
            let cycles = rows.entry(rate.bytes).or_default();
            *cycles = rate.cycles.max(*cycles);
        }
        rows.into_iter().collect()
    }
}

/// Each key size, scheme and direction that a core has.
fn cases(core: &Core) -> impl Iterator<Item = (Size, Scheme, Direction)> {
    core.key_bits.iter().flat_map(|&key| {
        let schemes = core.schemes().iter().filter(move |scheme| scheme.allows_key(key));
        schemes.flat_map(move |&scheme| Direction::ALL.map(|direction| (key, scheme, direction)))
    })
}

fn rates(core: &Core, sealer: &mut dyn Sealer) -> Result<Vec<SchemeRate>> {
    let keys = Vec::from_iter(0..64);
    let rate = |(key_bits, mode, direction)| {
        let cycles_per_block = cycles_per_block(sealer, &header(mode, direction, key_bits, &keys))?;
        Ok(SchemeRate { mode, direction, key_bits, cycles_per_block })
    };
    cases(core).map(rate).collect()
}

fn messages(core: &Core, suite: &mut Suite) -> Result<Vec<MessageTime>> {
    let (keys, mut times) = (Vec::from_iter(0..64), Vec::new());
    for (key_bits, mode, direction) in cases(core) {
        if let Some((_, bytes)) = MESSAGES.into_iter().find(|&(scheme, _)| scheme == mode) {
            let header = header(mode, direction, key_bits, &keys);
            // An earlier message uses the keys.
            suite.run(&header, &[], &[0; BLOCK], &[0; BLOCK][..header.tag_bytes])?;
            let cycles = message_cycles(suite, &header, bytes)?;
            times.push(MessageTime { mode, direction, key_bits, bytes, cycles });
        }
    }
    Ok(times)
}

fn header(scheme: Scheme, direction: Direction, key: Size, keys: &[u8]) -> Header<'_> {
    let (nonce_bytes, tag_bytes) = match scheme {
        Scheme::Gcm | Scheme::Gmac | Scheme::Ccm => (12, 16),
        Scheme::Cmac => (0, 16),
        Scheme::Xts => (16, 0),
    };
    let key = &keys[..scheme.keys() * key.bytes()];
    Header { scheme, direction, key, nonce: &[0; BLOCK][..nonce_bytes], tag_bytes }
}

fn cycles_per_block(sealer: &mut dyn Sealer, header: &Header) -> Result<f64> {
    const BLOCKS: usize = 36;
    let mut time = |blocks: usize| -> Result<u64> {
        let (start, body) = (sealer.cycles(), vec![0; blocks * BLOCK]);
        let (aad, text): (&[u8], &[u8]) =
            if header.scheme.has_text() { (&[], &body) } else { (&body, &[]) };
        sealer.run(header, aad, text, &[0; BLOCK][..header.tag_bytes])?;
        Ok(sealer.cycles() - start)
    };
    // The first message also waits for its keys.
    time(1)?;
    let (short, long) = (time(8)?, time(8 + BLOCKS)?);
    Ok((long - short) as f64 / BLOCKS as f64)
}

/// Every beat is queued before the first is taken, so that the core never waits for one.
fn message_cycles(suite: &mut Suite, header: &Header, bytes: usize) -> Result<u64> {
    suite.begin(header, 0, bytes as u64)?;
    let streams = suite.host.streams.as_mut().ok_or_else(|| failed!("APB has no streams"))?;
    if header.scheme.has_tag() {
        streams.send(Beat { last: true, ..Beat::default() });
    }
    let mut results = 0;
    for beat in Beat::packet(&vec![0; bytes]).chain(Beat::packet(&vec![0; header.tag_bytes])) {
        streams.send(beat);
        results += 1;
    }
    let queued = streams.unsent();
    let has_begun = |host: &mut Host| (host.streams.as_ref()?.unsent() < queued).then_some(());
    suite.host.until("s_axis_tready", has_begun)?;
    let start = suite.cycles();
    for _ in 0..results {
        suite.host.until("beat on m_axis", |host| host.streams.as_mut()?.receive())?;
    }
    let cycles = suite.cycles() - start;
    suite.take_outcome()?;
    Ok(cycles)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::Bus;
    use crate::testing;

    #[test]
    fn a_block_takes_one_call_of_the_engine_or_two_in_ccm_unless_apb_is_slower() {
        testing::each_core(
            |core| testing::has(core, "suite"),
            |core| {
                let measured = SchemeCycles::measure(core, &sim::Options::default())?;
                println!("{}: {:?} {:?}", core.name, measured.rate_rows(), measured.message_rows());
                let rates = measured.schemes;
                assert_eq!(rates.len(), 2 * (4 * 3 + 2));
                for rate in rates {
                    let calls = if rate.mode == Scheme::Ccm { 2 } else { 1 };
                    let engine = calls * (rate.key_bits.words() + 6);
                    // APB takes eight cycles for each block that goes in or comes out.
                    let transfers = if rate.mode.has_text() { 16 } else { 8 };
                    let wanted = engine.max(if core.bus == Some(Bus::Apb) { transfers } else { 0 });
                    // GMAC calls no cipher for its data, and the multiplier is quicker.
                    let least = if rate.mode == Scheme::Gmac { 8 } else { wanted };
                    let allowed = least as f64..=wanted as f64;
                    assert!(allowed.contains(&rate.cycles_per_block), "{}: {rate:?}", core.name);
                }
                Ok(())
            },
        );
    }

    #[test]
    fn a_short_gcm_packet_takes_at_most_62_cycles_and_an_xts_sector_360() {
        testing::each_core(
            |core| !core.schemes().is_empty() && core.bus == Some(Bus::Axi),
            |core| {
                let mut times = SchemeCycles::measure(core, &sim::Options::default())?.messages;
                times.retain(|time| time.key_bits == Size::Bits128);
                assert_eq!(times.len(), 4);
                for time in times {
                    let most = if time.mode == Scheme::Gcm { 62 } else { 360 };
                    let blocks = (time.bytes / BLOCK) as u64;
                    assert!((10 * blocks..=most).contains(&time.cycles), "{time:?}");
                }
                Ok(())
            },
        );
    }
}
