//! CCM (SP 800-38C), with the formatting of its appendix A.

use super::{Direction, Rijndael, encrypt, padded, xor};

/// A CBC-MAC that takes its input in pieces of any length.
struct Mac<'a> {
    cipher: &'a Rijndael,
    sum: u128,
    /// The bytes that the open block has had.
    filled: usize,
}

impl Mac<'_> {
    fn absorb(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.filled += 1;
            self.sum ^= u128::from(byte) << (8 * (16 - self.filled));
            if self.filled == 16 {
                self.pad();
            }
        }
    }

    /// Fills the open block, if there is one, with zeros.
    fn pad(&mut self) {
        if self.filled > 0 {
            (self.sum, self.filled) = (encrypt(self.cipher, self.sum), 0);
        }
    }
}

/// A byte of flags, the nonce, and a number in the bytes that are left (A.2.1 and A.3).
fn block(flags: usize, nonce: &[u8], number: usize) -> u128 {
    let number_bytes = 15 - nonce.len();
    ((flags | (number_bytes - 1)) as u128) << 120 | padded(nonce) >> 8 | number as u128
}

fn authenticate(cipher: &Rijndael, nonce: &[u8], aad: &[u8], text: &[u8], tag: usize) -> u128 {
    let flags = usize::from(!aad.is_empty()) << 6 | ((tag - 2) / 2) << 3;
    let mut mac = Mac { cipher, sum: encrypt(cipher, block(flags, nonce, text.len())), filled: 0 };
    // A.2.2: the longer the associated data, the longer the code for its length.
    let (marker, digits): (&[u8], _) = match aad.len() as u64 {
        0 => (&[], 0),
        1..0xff00 => (&[], 2),
        0xff00..0x1_0000_0000 => (&[0xff, 0xfe], 4),
        _ => (&[0xff, 0xff], 8),
    };
    mac.absorb(marker);
    mac.absorb(&(aad.len() as u64).to_be_bytes()[8 - digits..]);
    for part in [aad, text] {
        mac.absorb(part);
        mac.pad();
    }
    mac.sum
}

/// Transforms the text, and gives the block that begins with the tag (6.1 and 6.2).
pub fn apply(
    cipher: &Rijndael,
    direction: Direction,
    nonce: &[u8],
    aad: &[u8],
    text: &mut [u8],
    tag: usize,
) -> u128 {
    let mask = |index| encrypt(cipher, block(0, nonce, index));
    let sent =
        (direction == Direction::Encrypt).then(|| authenticate(cipher, nonce, aad, text, tag));
    for (index, part) in text.chunks_mut(16).enumerate() {
        xor(part, mask(index + 1));
    }
    sent.unwrap_or_else(|| authenticate(cipher, nonce, aad, text, tag)) ^ mask(0)
}
