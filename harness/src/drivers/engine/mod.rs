//! Drives any engine through its valid/ready ports. Which ports it has tells all that is needed.

mod driver;

pub use driver::Driver;

use crate::sim::{Bench, Pin};
use crate::{Result, Size};

/// An engine that moves no beat for this many cycles, though it could, has hung.
pub const PATIENCE: u64 = 2000;

#[derive(Clone, Copy)]
pub struct Channel {
    pub valid: Pin,
    /// Absent only on the output of an engine without backpressure.
    pub ready: Option<Pin>,
    pub data: Pin,
}

impl Channel {
    fn find(bench: &Bench, name: &str) -> Result<Self> {
        Ok(Self {
            valid: bench.pin(&format!("{name}_valid"))?,
            ready: bench.layout().find(&format!("{name}_ready")),
            data: bench.pin(&format!("{name}_data"))?,
        })
    }

    /// How many bytes of a key or block of `length` bytes one beat carries.
    pub fn beat(&self, length: usize) -> usize {
        length.min(self.data.width / 8)
    }

    /// Whether a beat moved on the last edge.
    #[inline]
    pub fn moved(&self, bench: &Bench) -> bool {
        bench.is_high(self.valid) && self.ready.is_none_or(|ready| bench.is_high(ready))
    }
}

#[derive(Clone, Copy)]
pub struct Ports {
    pub input: Channel,
    pub output: Channel,
    /// With loaded keying.
    pub key: Option<Channel>,
    /// With per-block keying.
    pub in_key: Option<Pin>,
    pub in_decrypt: Option<Pin>,
    pub key_len: Option<Pin>,
    pub block_len: Option<Pin>,
    pub zeroize: Option<Pin>,
}

impl Ports {
    pub fn find(bench: &Bench) -> Result<Self> {
        let optional = |name| bench.layout().find(name);
        let in_key = optional("in_key");
        Ok(Self {
            input: Channel::find(bench, "in")?,
            output: Channel::find(bench, "out")?,
            key: in_key.is_none().then(|| Channel::find(bench, "key")).transpose()?,
            in_key,
            in_decrypt: optional("in_decrypt"),
            key_len: optional("key_len"),
            block_len: optional("block_len"),
            zeroize: optional("zeroize"),
        })
    }

    /// With per-block keying, puts on `in_key` the part of `key` that goes with a beat, counted
    /// from the first of any block.
    pub(crate) fn offer_key(&self, bench: &mut Bench, key: &[u8], beat: usize) {
        let Some(pin) = self.in_key else { return };
        let parts = key.chunks(pin.width / 8);
        if let Some(part) = parts.clone().nth(beat % parts.len().max(1)) {
            bench.set_bytes(pin, part);
        }
    }
}

/// A size as `key_len` and `block_len` code it.
pub fn size_code(size: Size) -> u8 {
    match size {
        Size::Bits128 => 0,
        Size::Bits192 => 1,
        Size::Bits256 => 2,
    }
}
