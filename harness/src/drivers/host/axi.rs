//! An AXI4-Lite manager, and both ends of an AXI4-Stream.

use super::{Access, Noise, Port, Reply};
use crate::Result;
use crate::drivers::channel::Channel;
use crate::sim::Bench;

pub struct AxiLite {
    aw: Channel<2>,
    w: Channel<2>,
    b: Channel<1>,
    ar: Channel<2>,
    r: Channel<2>,
}

impl AxiLite {
    pub fn new(bench: &Bench) -> Result<Self> {
        Ok(Self {
            aw: Channel::new(bench, "s_axil_aw", ["addr", "prot"])?,
            w: Channel::new(bench, "s_axil_w", ["data", "strb"])?,
            b: Channel::new(bench, "s_axil_b", ["resp"])?,
            ar: Channel::new(bench, "s_axil_ar", ["addr", "prot"])?,
            r: Channel::new(bench, "s_axil_r", ["resp", "data"])?,
        })
    }
}

impl Port for AxiLite {
    fn post(&mut self, access: Access, protection: Option<u8>) {
        let address = [access.address, protection.unwrap_or(0)].map(u128::from);
        match access.data {
            Some(data) => {
                self.aw.beats.push_back(address);
                self.w.beats.push_back([data.into(), access.strobes.into()]);
            }
            None => self.ar.beats.push_back(address),
        }
    }

    fn reply(&mut self, write: bool) -> Option<Reply> {
        let [response, data] = match write {
            true => [self.b.beats.pop_front()?[0], 0],
            false => self.r.beats.pop_front()?,
        };
        Some((response == 0).then_some(data as u32))
    }

    fn drive(&mut self, bench: &mut Bench, noise: &mut Noise) {
        self.aw.offer(bench, noise);
        self.w.offer(bench, noise);
        self.ar.offer(bench, noise);
        bench.set(self.b.ready, !noise.stalls());
        bench.set(self.r.ready, !noise.stalls());
    }

    fn sample(&mut self, bench: &Bench) -> Result<()> {
        self.aw.sample_offer(bench);
        self.w.sample_offer(bench);
        self.ar.sample_offer(bench);
        self.b.sample_take(bench)?;
        self.r.sample_take(bench).map(drop)
    }
}

/// One transfer of a stream. Byte 0 is in the low bits of `data` and `keep`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Beat {
    pub data: u128,
    pub keep: u16,
    pub last: bool,
    /// `tuser`, on the way out only.
    pub ragged: bool,
}

impl Beat {
    /// A message as beats, with `last` on the final one.
    pub fn packet(message: &[u8]) -> impl Iterator<Item = Self> {
        let count = message.len().div_ceil(16);
        message.chunks(16).enumerate().map(move |(index, bytes)| {
            let mut data = [0; 16];
            data[..bytes.len()].copy_from_slice(bytes);
            let (data, keep) = (u128::from_le_bytes(data), u16::MAX >> (16 - bytes.len()));
            Self { data, keep, last: index + 1 == count, ragged: false }
        })
    }
}

pub struct Streams {
    input: Channel<3>,
    output: Channel<4>,
    /// Holds `m_axis_tready` low.
    pub blocked: bool,
}

impl Streams {
    pub(super) fn new(bench: &Bench) -> Result<Self> {
        Ok(Self {
            input: Channel::new(bench, "s_axis_t", ["data", "keep", "last"])?,
            output: Channel::new(bench, "m_axis_t", ["data", "keep", "last", "user"])?,
            blocked: false,
        })
    }

    /// Queues a beat, which is offered in the cycles that follow, whatever the registers are doing.
    pub fn send(&mut self, beat: Beat) {
        self.input.beats.push_back([beat.data, beat.keep.into(), beat.last.into()]);
    }

    /// How many beats the peripheral has yet to take.
    pub fn unsent(&self) -> usize {
        self.input.unsent()
    }

    /// The oldest beat that has come out.
    pub fn receive(&mut self) -> Option<Beat> {
        let [data, keep, last, user] = self.output.beats.pop_front()?;
        Some(Beat { data, keep: keep as u16, last: last == 1, ragged: user == 1 })
    }

    pub(super) fn drive(&mut self, bench: &mut Bench, noise: &mut Noise) {
        self.input.offer(bench, noise);
        bench.set(self.output.ready, !self.blocked && !noise.stalls());
    }

    pub(super) fn sample(&mut self, bench: &Bench) -> Result<()> {
        self.input.sample_offer(bench);
        self.output.sample_take(bench).map(drop)
    }
}
