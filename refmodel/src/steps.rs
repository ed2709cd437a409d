//! The steps of a round and their inverses (FIPS-197, 5.1 and 5.3), on 4, 6 or 8 columns.
//!
//! ```
//! use bluedael_refmodel::steps;
//!
//! let mut column = [0xd4, 0xbf, 0x5d, 0x30];
//! steps::mix_columns(&mut column);
//! assert_eq!(column, [0x04, 0x66, 0x81, 0xe5]);
//! ```

use super::Size;
use super::field::{inv_sbox, multiply, sbox};

/// Applies the S-box to every byte.
pub fn sub_bytes(state: &mut [u8]) {
    state.iter_mut().for_each(|byte| *byte = sbox(*byte));
}

/// The inverse of [`sub_bytes`].
pub fn inv_sub_bytes(state: &mut [u8]) {
    state.iter_mut().for_each(|byte| *byte = inv_sbox(*byte));
}

/// How many columns each row moves to the left in [`shift_rows`].
pub const fn row_offsets(block: Size) -> [usize; 4] {
    match block {
        Size::Bits128 | Size::Bits192 => [0, 1, 2, 3],
        Size::Bits256 => [0, 1, 3, 4],
    }
}

/// Rotates each row to the left by its offset.
///
/// # Panics
/// If the state is not 16, 24 or 32 bytes long.
pub fn shift_rows(state: &mut [u8]) {
    rotate_rows(state, <[u8]>::rotate_left);
}

/// The inverse of [`shift_rows`].
///
/// # Panics
/// If the state is not 16, 24 or 32 bytes long.
pub fn inv_shift_rows(state: &mut [u8]) {
    rotate_rows(state, <[u8]>::rotate_right);
}

fn rotate_rows(state: &mut [u8], rotate: fn(&mut [u8], usize)) {
    let size = Size::from_bytes(state.len()).expect("a state is 16, 24 or 32 bytes long");
    for (r, offset) in row_offsets(size).into_iter().enumerate() {
        let row = &mut [0; 8][..size.words()];
        for (c, byte) in row.iter_mut().enumerate() {
            *byte = state[4 * c + r];
        }
        rotate(row, offset);
        for (c, byte) in row.iter().enumerate() {
            state[4 * c + r] = *byte;
        }
    }
}

/// Multiplies each column by the circulant matrix whose first row is 02 03 01 01.
pub fn mix_columns(state: &mut [u8]) {
    multiply_columns(state, [0x02, 0x03, 0x01, 0x01]);
}

/// The inverse of [`mix_columns`].
pub fn inv_mix_columns(state: &mut [u8]) {
    multiply_columns(state, [0x0e, 0x0b, 0x0d, 0x09]);
}

fn multiply_columns(state: &mut [u8], first_row: [u8; 4]) {
    for column in state.as_chunks_mut::<4>().0 {
        let old = *column;
        for (r, byte) in column.iter_mut().enumerate() {
            *byte = (0..4).fold(0, |sum, i| sum ^ multiply(old[(r + i) % 4], first_row[i]));
        }
    }
}

/// XORs a round key into the state. It is its own inverse.
pub fn add_round_key(state: &mut [u8], round_key: &[u8]) {
    state.iter_mut().zip(round_key).for_each(|(byte, key)| *byte ^= key);
}
