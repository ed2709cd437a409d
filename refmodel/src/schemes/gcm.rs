//! GCM and GMAC (SP 800-38D).

use super::{Direction, Rijndael, double, encrypt, padded, xor};

/// The hash function of GCM (SP 800-38D, 6.4).
#[derive(Clone)]
pub struct Ghash {
    subkey: u128,
    sum: u128,
}

impl Ghash {
    /// Starts a hash under the subkey H.
    pub fn new(subkey: [u8; 16]) -> Self {
        Self { subkey: u128::from_be_bytes(subkey), sum: 0 }
    }

    /// Hashes `bytes`, followed by the zeros that fill its last block.
    pub fn absorb(&mut self, bytes: &[u8]) {
        for block in bytes.chunks(16) {
            self.sum = multiply(self.sum ^ padded(block), self.subkey);
        }
    }

    /// The hash of all that has been absorbed.
    pub fn sum(&self) -> [u8; 16] {
        self.sum.to_be_bytes()
    }
}

/// The product of two blocks (6.3), in which the first bit is the coefficient of x^0.
fn multiply(x: u128, y: u128) -> u128 {
    let (x, y) = (x.reverse_bits(), y.reverse_bits());
    (0..128).rev().fold(0, |sum, power| double(sum) ^ ((x >> power & 1) * y)).reverse_bits()
}

/// The hash of two strings, each padded, and then of their lengths in bits.
fn hash(subkey: u128, first: &[u8], second: &[u8]) -> u128 {
    let bits = |bytes: &[u8]| 8 * bytes.len() as u128;
    let mut hash = Ghash { subkey, sum: 0 };
    hash.absorb(first);
    hash.absorb(second);
    hash.absorb(&(bits(first) << 64 | bits(second)).to_be_bytes());
    hash.sum
}

/// Adds one to the last 32 bits, with no carry out of them (6.2).
fn increment(counter: u128) -> u128 {
    counter >> 32 << 32 | u128::from((counter as u32).wrapping_add(1))
}

/// Transforms the text, and gives the whole tag (7.1 and 7.2).
pub fn apply(
    cipher: &Rijndael,
    direction: Direction,
    iv: &[u8],
    aad: &[u8],
    text: &mut [u8],
) -> u128 {
    let subkey = encrypt(cipher, 0);
    let first = if iv.len() == 12 { padded(iv) | 1 } else { hash(subkey, &[], iv) };
    let received = (direction == Direction::Decrypt).then(|| hash(subkey, aad, text));
    let mut counter = first;
    for block in text.chunks_mut(16) {
        counter = increment(counter);
        xor(block, encrypt(cipher, counter));
    }
    received.unwrap_or_else(|| hash(subkey, aad, text)) ^ encrypt(cipher, first)
}
