//! SplitMix64. The shipped S-boxes follow from this very sequence, so no crate may stand in for it.

pub struct Random(pub u64);

impl Random {
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (((self.word() >> 32) * bound as u64) >> 32) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// Roughly exponential: it exceeds `k * half_life` with probability 2^-k.
    pub fn exponential(&mut self, half_life: u32) -> u32 {
        self.word().leading_zeros() * half_life + self.below(half_life as usize) as u32
    }
}
