//! Stalls, and junk for idle inputs, from a seed.

use crate::sim::{Bench, Pin};

/// The default never stalls and leaves idle inputs alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Noise {
    state: u64,
    stall_percent: u64,
}

impl Noise {
    /// Each channel stalls in this share of cycles.
    pub fn new(seed: u64, stall_percent: u64) -> Self {
        Self { state: seed | 1, stall_percent }
    }

    fn next(&mut self) -> u64 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        self.state
    }

    pub(super) fn stalls(&mut self) -> bool {
        self.state != 0 && self.next() % 100 < self.stall_percent
    }

    pub(super) fn scramble(&mut self, bench: &mut Bench, pins: &[Pin]) {
        if self.state != 0 {
            for &pin in pins {
                bench.set(pin, u128::from(self.next()) << 64 | u128::from(self.next()));
            }
        }
    }
}
