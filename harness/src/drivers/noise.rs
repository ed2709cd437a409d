//! Stalls, and junk for idle inputs, from a seed.

use fastrand::Rng;

use crate::sim::{Bench, Pin};

/// The default never stalls and leaves idle inputs alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Noise {
    /// The generator's state, which unlike the generator is `Copy`.
    seed: Option<u64>,
    stall_percent: u64,
}

impl Noise {
    /// Each channel stalls in this share of cycles.
    pub fn new(seed: u64, stall_percent: u64) -> Self {
        Self { seed: Some(seed), stall_percent }
    }

    fn draw<T>(&mut self, value: impl FnOnce(&mut Rng) -> T) -> Option<T> {
        let mut random = Rng::with_seed(self.seed?);
        let drawn = value(&mut random);
        self.seed = Some(random.get_seed());
        Some(drawn)
    }

    pub(crate) fn stalls(&mut self) -> bool {
        self.draw(|random| random.u64(..100)).is_some_and(|roll| roll < self.stall_percent)
    }

    /// The default leaves the bytes alone.
    pub(crate) fn fill(&mut self, bytes: &mut [u8]) {
        self.draw(|random| random.fill(bytes));
    }

    pub(crate) fn scramble(&mut self, bench: &mut Bench, pins: &[Pin]) {
        for &pin in pins {
            self.draw(|random| bench.set(pin, random.u128(..)));
        }
    }
}
