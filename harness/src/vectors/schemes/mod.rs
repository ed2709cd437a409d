//! Tests of GCM, GMAC, CCM, CMAC and XTS: one test, whatever file it came from, and CAVP's files.

mod file;
mod format;
mod layout;
mod record;
mod suites;

pub(super) use file::File;
pub(super) use format::Format;
pub(crate) use suites::for_core;

use super::suites::noise;
use super::{BLOCK, Fault, Row, describe_mismatch};
use crate::catalogue::Core;
use crate::cipher::{Header, Sealer};
use crate::refmodel::{Envelope, Scheme, SchemeError};
use crate::{Context, Direction, Result, Size};

/// What a scheme lacks is empty.
#[derive(Clone, PartialEq)]
pub(crate) struct SchemeCase {
    pub scheme: Scheme,
    /// `Decrypt` checks a tag, in GMAC and CMAC too.
    pub direction: Direction,
    pub key: Vec<u8>,
    pub nonce: Vec<u8>,
    /// The associated data, or the message of a MAC.
    pub aad: Vec<u8>,
    pub text: Vec<u8>,
    /// The tag that is to be checked.
    pub tag: Vec<u8>,
    pub tag_bytes: usize,
}

/// The text that comes out, followed by the tag if one is made. `None` if a tag is wrong.
pub(crate) type Verdict = Option<Vec<u8>>;

impl SchemeCase {
    /// An encryption with so many bytes of nonce, associated data, text and tag. Its values follow
    /// from the other arguments.
    pub fn random(scheme: Scheme, key: Size, count: usize, lengths: [usize; 4]) -> Self {
        let [nonce, aad, text, tag_bytes] = lengths;
        let part = |what: &str, bytes| noise(&format!("{scheme} {key} {count} {what}"), bytes);
        Self {
            scheme,
            direction: Direction::Encrypt,
            key: part("key", scheme.keys() * key.bytes()),
            nonce: part("nonce", nonce),
            aad: part("aad", aad),
            text: part("text", text),
            tag: Vec::new(),
            tag_bytes,
        }
    }

    fn header(&self) -> Header<'_> {
        let &Self { scheme, direction, ref key, ref nonce, tag_bytes, .. } = self;
        Header { scheme, direction, key, nonce, tag_bytes }
    }

    /// Refuses a key or a length that the standard forbids.
    pub fn validate(&self, core: &Core) -> Result<(), String> {
        let (aad, text) = (self.aad.len() as u64, self.text.len() as u64);
        self.header().check_lengths(core, aad, text).map_err(|error| error.to_string())
    }

    /// Refuses, by name, what the core lacks.
    pub fn check(&self, core: &Core) -> Result<()> {
        self.header().check_core(core)
    }

    /// The blocks of associated data and of text.
    pub fn blocks(&self) -> u64 {
        (self.aad.len().div_ceil(BLOCK) + self.text.len().div_ceil(BLOCK)) as u64
    }

    pub fn run(&self, sealer: &mut dyn Sealer) -> Result<Verdict> {
        let answer = sealer.run(&self.header(), &self.aad, &self.text, &self.tag)?;
        Ok(answer.passed.then(|| [answer.text, answer.tag].concat()))
    }

    /// The reference model's verdict.
    pub fn reference(&self) -> Result<Verdict> {
        let &Self { scheme, ref key, ref nonce, ref aad, .. } = self;
        let (envelope, mut text) = (Envelope { scheme, key, nonce, aad }, self.text.clone());
        let mut made = vec![0; self.made_bytes()];
        let outcome = match self.direction {
            Direction::Encrypt => envelope.seal(&mut text, &mut made),
            Direction::Decrypt => envelope.open(&mut text, &self.tag),
        };
        if outcome == Err(SchemeError::WrongTag) {
            return Ok(None);
        }
        outcome.context("the reference model").map(|()| Some([text, made].concat()))
    }

    /// The decryption of what the reference model makes of this encryption.
    pub fn undone(&self) -> Result<Self> {
        let mut text = self.reference()?.unwrap_or_default();
        let tag = text.split_off(self.text.len());
        Ok(Self { direction: Direction::Decrypt, text, tag, ..self.clone() })
    }

    /// The length of the tag in a verdict.
    pub fn made_bytes(&self) -> usize {
        if self.direction == Direction::Encrypt { self.tag_bytes } else { 0 }
    }

    /// A verdict as the rows of an answer, of which a wrong tag has none.
    pub(super) fn rows(&self, verdict: Verdict) -> Vec<Row> {
        let (key, iv, input) = (self.key.clone(), self.nonce.clone(), self.text.clone());
        Vec::from_iter(verdict.map(|output| Row { key, iv, input, output, next: None }))
    }

    /// How the core's `rows` contradict a file, whose names for the text and the tag are given.
    pub(super) fn mismatch(
        &self,
        [text, tag]: [&str; 2],
        expected: &Verdict,
        rows: &[Row],
    ) -> Option<String> {
        let (expected, ours) = match (expected, output(rows)) {
            (None, None) => return None,
            (None, Some(_)) => {
                return Some("the file rejects the tag, but the core accepts it".into());
            }
            (Some(_), None) => {
                return Some("the file accepts the tag, but the core rejects it".into());
            }
            (Some(expected), Some(ours)) => (expected, ours),
        };
        // In CCM the two are one field.
        let split = if text == tag { ours.len() } else { self.text.len() };
        let (expected, ours) = (expected.split_at(split), ours.split_at(split));
        let parts = [(text, expected.0, ours.0), (tag, expected.1, ours.1)];
        let (name, expected, ours) = parts.into_iter().find(|(_, one, other)| one != other)?;
        Some(describe_mismatch(Size::Bits128, name, &hex::encode(expected), &hex::encode(ours)))
    }
}

/// The verdict in a case's [`rows`](SchemeCase::rows).
pub(super) fn output(rows: &[Row]) -> Option<&[u8]> {
    rows.first().map(|row| &row.output[..])
}

/// A length in bits as one in bytes. The hardware counts nothing smaller.
pub(super) fn whole_bytes(name: &str, bits: u64) -> Result<usize, Fault> {
    match bits % 8 {
        0 => usize::try_from(bits / 8).map_err(|_| format!("{name} is too large").into()),
        _ => Err(Fault::Unsupported(format!(
            "a {name} that is not a whole number of bytes is not supported"
        ))),
    }
}

/// Holds a value to the length that a file states for it. NIST writes some empty values as `00`.
pub(super) fn of_length(
    (name, value): (&str, Vec<u8>),
    (length, bytes): (&str, Option<usize>),
) -> Result<Vec<u8>, String> {
    match bytes {
        Some(0) if value == [0] => Ok(Vec::new()),
        Some(bytes) if bytes != value.len() => Err(format!(
            "{name} has {} bytes, but {length} gives it {bytes}; is the file cut off?",
            value.len()
        )),
        _ => Ok(value),
    }
}

/// Splits CCM's ciphertext from the tag at its end.
pub(super) fn split_tag(name: &str, text: &mut Vec<u8>, bytes: usize) -> Result<Vec<u8>, String> {
    let start = text.len().checked_sub(bytes);
    Ok(text.split_off(start.ok_or_else(|| format!("{name} is shorter than its tag"))?))
}

/// XTS's tweak for the data unit with this decimal number.
pub(super) fn numbered_tweak(name: &str, number: &str) -> Result<Vec<u8>, String> {
    let number: u128 =
        number.parse().map_err(|_| format!("{name} is not a whole number below 2^128"))?;
    Ok(number.to_le_bytes().to_vec())
}
