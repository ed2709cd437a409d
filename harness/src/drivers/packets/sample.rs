//! Random packets, sound and damaged, for the tests and for mutation.

use fastrand::Rng;

use super::beat::LANES;
use super::{Beat, IV_BYTES, Kind, Packet, reference};
use crate::{Direction, Result, Size};

pub fn bytes(random: &mut Rng, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    random.fill(&mut bytes);
    bytes
}

/// A key of any size.
pub fn key(random: &mut Rng) -> Vec<u8> {
    let size = Size::ALL[random.usize(..Size::ALL.len())];
    bytes(random, size.bytes())
}

/// A packet with so many bytes of associated data, text and tag. A decryption's tag is right.
pub fn of_shape(
    random: &mut Rng,
    key: &[u8],
    direction: Direction,
    lengths: [usize; 3],
) -> Result<Vec<Beat>> {
    let iv = &std::array::from_fn(|_| random.u8(..));
    let [aad, text, tag] = &lengths.map(|length| bytes(random, length));
    let beats = Packet { direction: Direction::Encrypt, iv, aad, text, tag }.beats();
    if direction == Direction::Encrypt {
        return Ok(beats);
    }
    let mut sealed = reference(key, &beats)?;
    sealed[0] = Beat::header(direction, iv);
    Ok(sealed)
}

/// A well-formed packet of any shape, with junk in its masked lanes. A decryption's tag is right.
pub fn sound(random: &mut Rng, key: &[u8]) -> Result<Vec<Beat>> {
    let mut length = || match random.u8(..32) {
        0..8 => 0,
        8..16 => LANES * random.usize(1..5),
        16..31 => random.usize(1..5 * LANES),
        _ => random.usize(..48 * LANES),
    };
    let (aad, text) = (length(), length());
    let tag = [4, 8, 12, 13, 14, 15, 16, 16][random.usize(..8)];
    let direction = Direction::ALL[random.usize(..2)];
    let mut beats = of_shape(random, key, direction, [aad, text, tag])?;
    beats[0].keep >>= random.usize(..LANES - IV_BYTES);
    let ends = [(Kind::Text, text, beats.len() - 1), (Kind::AssociatedData, aad, 1 + aad / LANES)];
    for (kind, length, end) in ends {
        if length.is_multiple_of(LANES) && random.u8(..4) == 0 {
            beats.insert(end, Beat::new(kind, &[]));
        }
    }
    beats.iter_mut().for_each(|beat| beat.data |= random.u128(..) & !beat.mask());
    Ok(beats)
}

/// Changes one thing in a packet, which most often leaves it malformed or forged.
pub fn damage(random: &mut Rng, beats: &mut Vec<Beat>) {
    // The rules of the header and the tag are half of all the rules.
    let at = [0, beats.len() - 1, random.usize(..beats.len())][random.usize(..4).min(2)];
    let beat = &mut beats[at];
    match random.u8(..9) {
        0 => beat.kind = Kind::ALL[random.usize(..Kind::ALL.len())],
        1 => beat.last = !beat.last,
        2 => beat.keep ^= 1 << random.usize(..LANES),
        3 => beat.keep = (0xffff_u32 >> random.usize(..=LANES)) as u16,
        4 | 5 => beat.data ^= 1 << random.u32(..u128::BITS),
        6 => beats.insert(at, beats[at]),
        7 => beats.swap(at, at.saturating_sub(1)),
        _ => drop(beats.remove(at)),
    }
}
