//! XTS-AES (SP 800-38E, which rests on IEEE 1619).

use super::{Direction, Rijndael, double, xor};

/// The mask of the next block. XTS reads a block as a little-endian number.
fn next(mask: u128) -> u128 {
    double(mask.swap_bytes()).swap_bytes()
}

/// Transforms a data unit of at least one block, given its encrypted tweak.
pub fn apply(cipher: &Rijndael, direction: Direction, mut mask: u128, text: &mut [u8]) {
    let transform = |block: &mut [u8], mask| {
        xor(block, mask);
        cipher.apply(direction, block);
        xor(block, mask);
    };
    let (whole, short) = text.split_at_mut(text.len() / 16 * 16);
    let (body, last) = whole.split_at_mut(whole.len() - 16);
    for block in body.chunks_mut(16) {
        transform(block, mask);
        mask = next(mask);
    }
    if short.is_empty() {
        return transform(last, mask);
    }
    // Ciphertext stealing. Decryption undoes the two steps in the other order.
    let (first, second) = match direction {
        Direction::Encrypt => (mask, next(mask)),
        Direction::Decrypt => (next(mask), mask),
    };
    transform(last, first);
    last[..short.len()].swap_with_slice(short);
    transform(last, second);
}
