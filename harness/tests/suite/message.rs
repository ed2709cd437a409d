//! A message, the beats that carry it, and what `docs/suite.md` says must come back.

use bluedael::host::Beat;
use bluedael::refmodel::{Envelope, Scheme};
use bluedael::{Direction, Size};
use fastrand::Rng;

use super::map::*;

pub fn bytes(dice: &mut Rng, length: usize) -> Vec<u8> {
    std::iter::repeat_with(|| dice.u8(..)).take(length).collect()
}

/// A value in its place in a register.
pub fn field(mask: u32, value: usize) -> u32 {
    (value as u32) << mask.trailing_zeros()
}

#[derive(Clone, Debug)]
pub struct Message {
    pub scheme: Scheme,
    pub direction: Direction,
    pub key: Vec<u8>,
    pub nonce: Vec<u8>,
    pub aad: Vec<u8>,
    pub plain: Vec<u8>,
    pub tag_bytes: usize,
    /// The bit that is wrong in the tag to be checked.
    pub forged: Option<usize>,
    pub slot: usize,
    pub swap: bool,
    /// Where the mode allows it, a segment of whole blocks ends on an empty beat.
    pub trails: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment {
    Nonce,
    Aad,
    Text,
    Tag,
}

/// A beat, and the results that are owed once it is in.
#[derive(Clone, Debug)]
pub struct Step {
    pub segment: Segment,
    pub beat: Beat,
    pub results: Vec<Beat>,
}

#[derive(Clone, Debug)]
pub struct Script {
    /// For AAD_BYTES and TEXT_BYTES.
    pub declared: [u32; 2],
    pub steps: Vec<Step>,
    pub outcome: u32,
}

pub const EMPTY: Beat = Beat { data: 0, keep: 0, last: true, ragged: false };

impl Message {
    /// Any message of a scheme whose parts have at most three blocks and a bit.
    pub fn random(scheme: Scheme, dice: &mut Rng) -> Self {
        let mut length = || if dice.u8(..3) == 0 { 16 * dice.usize(..4) } else { dice.usize(..56) };
        let (iv, aad, text) = (length().max(1), length(), length());
        let nonce = match scheme {
            Scheme::Gcm | Scheme::Gmac => [12, iv][dice.usize(..2)],
            _ => dice.u64(scheme.nonce_bytes()) as usize,
        };
        Self::sized(scheme, [nonce, aad, text + if scheme == Scheme::Xts { 16 } else { 0 }], dice)
    }

    /// A message with these lengths of nonce, associated data and text, less what its scheme lacks.
    pub fn sized(scheme: Scheme, [nonce, aad, text]: [usize; 3], dice: &mut Rng) -> Self {
        let sizes = Vec::from_iter(Size::ALL.into_iter().filter(|&size| scheme.allows_key(size)));
        let tags = Vec::from_iter((0..=16).filter(|&tag| scheme.allows_tag(tag)));
        let key = scheme.keys() * sizes[dice.usize(..sizes.len())].bytes();
        Self {
            scheme,
            direction: Direction::ALL[dice.usize(..2)],
            key: bytes(dice, key),
            nonce: bytes(dice, if scheme.has_nonce() { nonce } else { 0 }),
            aad: bytes(dice, if scheme.has_tag() { aad } else { 0 }),
            plain: bytes(dice, if scheme.has_text() { text } else { 0 }),
            tag_bytes: tags[dice.usize(..tags.len())],
            forged: None,
            slot: dice.usize(..2),
            swap: dice.bool(),
            trails: dice.u8(..4) == 0,
        }
    }

    /// As [`sized`](Self::sized) with a usual nonce, to be encrypted with no frills.
    pub fn plain(scheme: Scheme, aad: usize, text: usize, dice: &mut Rng) -> Self {
        let nonce = if scheme == Scheme::Xts { 16 } else { 12 };
        let message = Self::sized(scheme, [nonce, aad, text], dice);
        Self { direction: Direction::Encrypt, slot: 0, swap: false, trails: false, ..message }
    }

    pub fn ctrl(&self) -> u32 {
        field(CTRL_SCHEME, 1 + self.scheme as usize)
            | field(CTRL_DECRYPT, self.direction as usize)
            | field(CTRL_KEY_LEN, self.key.len() / self.scheme.keys() / 8 - 2)
            | field(CTRL_TAG_BYTES, self.tag_bytes)
            | field(CTRL_SLOT, self.slot)
            | field(CTRL_SWAP, self.swap.into())
    }

    /// The reference model's ciphertext and tag.
    pub fn sealed(&self) -> (Vec<u8>, Vec<u8>) {
        let Self { scheme, key, nonce, aad, .. } = self;
        let (mut text, mut tag) = (self.plain.clone(), vec![0; self.tag_bytes]);
        Envelope { scheme: *scheme, key, nonce, aad }.seal(&mut text, &mut tag).unwrap();
        (text, tag)
    }

    pub fn script(&self) -> Script {
        let (cipher, tag) = self.sealed();
        self.script_for(&cipher, &tag)
    }

    /// The script, if these are the right ciphertext and tag.
    pub fn script_for(&self, cipher: &[u8], tag: &[u8]) -> Script {
        let (scheme, checks) = (self.scheme, self.direction == Direction::Decrypt);
        let mut steps = Vec::new();
        for (segment, part, present) in [
            (Segment::Nonce, &self.nonce, scheme.has_nonce()),
            (Segment::Aad, &self.aad, scheme.has_tag()),
        ] {
            let beats = self.beats(part).into_iter().filter(|_| present);
            steps.extend(beats.map(|beat| Step { segment, beat, results: Vec::new() }));
        }
        if scheme.has_text() {
            let (given, wanted) =
                if checks { (cipher, &*self.plain) } else { (&*self.plain, cipher) };
            for (beat, result) in self.beats(given).into_iter().zip(self.beats(wanted)) {
                steps.push(Step { segment: Segment::Text, beat, results: vec![result] });
            }
        }
        if let [.., robbed, short] = &mut steps[..]
            && scheme == Scheme::Xts
            && short.beat.keep != u16::MAX
        {
            short.results.insert(0, robbed.results.remove(0));
        }
        let forged = self.forged.filter(|_| checks && scheme.has_tag());
        if let Some(right) = Beat::packet(tag).next() {
            let error = if checks { forged.map_or(0, |bit| 1 << bit) } else { u128::MAX / 3 };
            let beat = Beat { data: right.data ^ error, ..right };
            let result = if checks { Beat { ragged: forged.is_some(), ..EMPTY } } else { right };
            steps.push(Step { segment: Segment::Tag, beat, results: vec![result] });
        }
        let outcome = if forged.is_some() { OUTCOME_TAG_WRONG } else { OUTCOME_PASSED };
        Script { declared: [self.aad.len(), self.plain.len()].map(|n| n as u32), steps, outcome }
    }

    fn beats(&self, part: &[u8]) -> Vec<Beat> {
        let may_trail = !matches!(self.scheme, Scheme::Cmac | Scheme::Xts);
        if part.is_empty() || self.trails && may_trail && part.len().is_multiple_of(16) {
            Beat::packet(part).map(|beat| Beat { last: false, ..beat }).chain([EMPTY]).collect()
        } else {
            Beat::packet(part).collect()
        }
    }
}

impl Script {
    /// The index of a segment's first beat.
    pub fn start_of(&self, segment: Segment) -> usize {
        self.steps.iter().position(|step| step.segment == segment).expect("it has the segment")
    }

    /// The script as it goes if the beat at `index` is malformed.
    pub fn failing_at(mut self, index: usize) -> Self {
        for step in &mut self.steps[index..] {
            let answered = matches!(step.segment, Segment::Text | Segment::Tag);
            let flagged = Beat { last: step.beat.last, ragged: true, ..EMPTY };
            step.results = Vec::from_iter(answered.then_some(flagged));
        }
        Self { outcome: OUTCOME_MALFORMED, ..self }
    }
}
