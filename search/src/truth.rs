//! Truth tables over all 512 pairs of a direction and a byte.

use crate::random::Random;
use std::array::from_fn;
use std::ops::{BitAnd, BitXor, Not};
use std::sync::LazyLock;

/// Shuffled, so that a table's first word is a fair sample of it.
static CASES: LazyLock<[u16; 512]> = LazyLock::new(|| {
    let mut cases = from_fn(|i| i as u16);
    let mut random = Random(0);
    for i in 1..cases.len() {
        cases.swap(i, random.below(i + 1));
    }
    cases
});

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Truth([u64; 8]);

impl Truth {
    pub const ZERO: Self = Self([0; 8]);

    /// The table of `f(inverse, x)`.
    pub fn of(f: impl Fn(bool, u8) -> bool) -> Self {
        let mut words = [0; 8];
        for (i, &case) in CASES.iter().enumerate() {
            words[i / 64] |= u64::from(f(case > 255, case as u8)) << (i % 64);
        }
        Self(words)
    }

    pub fn sample(&self) -> u64 {
        self.0[0]
    }

    pub fn flipped_if(self, flip: bool) -> Self {
        let mask = u64::from(flip).wrapping_neg();
        Self(self.0.map(|word| word ^ mask))
    }

    pub fn is_zero(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

impl BitAnd for Truth {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitXor for Truth {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

impl Not for Truth {
    type Output = Self;
    fn not(self) -> Self {
        self.flipped_if(true)
    }
}
