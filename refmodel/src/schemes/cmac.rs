//! CMAC (SP 800-38B).

use super::{Rijndael, double, encrypt, padded};

/// The whole tag of a message (6.1 and 6.2).
pub fn tag(cipher: &Rijndael, message: &[u8]) -> u128 {
    let (body, last) = message.split_at(message.len().saturating_sub(1) / 16 * 16);
    let sum = body.chunks(16).fold(0, |sum, block| encrypt(cipher, sum ^ padded(block)));
    let first_subkey = double(encrypt(cipher, 0));
    let ending = match last.len() {
        16 => first_subkey,
        bytes => double(first_subkey) ^ (1 << (127 - 8 * bytes)),
    };
    encrypt(cipher, sum ^ padded(last) ^ ending)
}
