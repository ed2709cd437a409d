//! The keys and lengths that each standard allows.

use core::fmt;
use core::ops::RangeInclusive;

use super::Scheme::{self, Ccm, Cmac, Gcm, Gmac, Xts};
use super::Size;

/// The most whole bytes whose number of bits fits in 64.
const COUNTABLE: u64 = (1 << 61) - 1;

/// How many bytes each part of a message has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lengths {
    /// The nonce, the IV or the tweak.
    pub nonce: u64,
    /// The associated data, or the message of a MAC.
    pub aad: u64,
    /// The plaintext, or the ciphertext without its tag.
    pub text: u64,
    /// The tag.
    pub tag: usize,
}

impl Scheme {
    /// How many keys of the block cipher make up its key.
    pub const fn keys(self) -> usize {
        if matches!(self, Xts) { 2 } else { 1 }
    }

    /// Whether each of those may have this size.
    pub const fn allows_key(self, size: Size) -> bool {
        !matches!((self, size), (Xts, Size::Bits192))
    }

    /// Refuses a key of the wrong length, and for XTS one whose halves are equal.
    pub fn check_key(self, key: &[u8]) -> Result<(), SchemeError> {
        let fits = |size: Size| self.allows_key(size) && self.keys() * size.bytes() == key.len();
        if !Size::ALL.into_iter().any(fits) {
            Err(SchemeError::KeyLength(self))
        } else if self == Xts && key[..key.len() / 2] == key[key.len() / 2..] {
            Err(SchemeError::EqualKeys)
        } else {
            Ok(())
        }
    }

    /// Whether a tag may have this many bytes. That of XTS has none.
    pub const fn allows_tag(self, bytes: usize) -> bool {
        match self {
            Gcm | Gmac => matches!(bytes, 4 | 8 | 12..=16),
            Ccm => matches!(bytes, 4..=16) && bytes.is_multiple_of(2),
            Cmac => matches!(bytes, 1..=16),
            Xts => bytes == 0,
        }
    }

    /// The bytes that a nonce, an IV or a tweak may have.
    pub const fn nonce_bytes(self) -> RangeInclusive<u64> {
        match self {
            Gcm | Gmac => 1..=COUNTABLE,
            Ccm => 7..=13,
            Cmac => 0..=0,
            Xts => 16..=16,
        }
    }

    /// The bytes that the associated data, or the message of a MAC, may have.
    pub const fn aad_bytes(self) -> RangeInclusive<u64> {
        match self {
            Gcm | Gmac => 0..=COUNTABLE,
            Ccm | Cmac => 0..=u64::MAX,
            Xts => 0..=0,
        }
    }

    /// The bytes that the text may have. In CCM they are counted in what the nonce leaves of a block.
    pub const fn text_bytes(self, nonce: u64) -> RangeInclusive<u64> {
        match self {
            Gcm => 0..=(1 << 36) - 32,
            Gmac | Cmac => 0..=0,
            Ccm if matches!(nonce, 8..=13) => 0..=(1 << (8 * (15 - nonce))) - 1,
            Ccm => 0..=u64::MAX,
            Xts => 16..=1 << 24,
        }
    }

    /// Refuses the first length that the standard does not allow.
    pub fn check(self, lengths: Lengths) -> Result<(), SchemeError> {
        let Lengths { nonce, aad, text, tag } = lengths;
        if !self.nonce_bytes().contains(&nonce) {
            Err(SchemeError::NonceLength(self))
        } else if !self.allows_tag(tag) {
            Err(SchemeError::TagLength(self))
        } else if !self.aad_bytes().contains(&aad) {
            Err(SchemeError::AadLength(self))
        } else if !self.text_bytes(nonce).contains(&text) {
            Err(SchemeError::TextLength(self, nonce))
        } else {
            Ok(())
        }
    }
}

/// Why a scheme refuses a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SchemeError {
    /// The key is of a length that the scheme does not take.
    KeyLength(Scheme),
    /// The two keys of XTS are the same.
    EqualKeys,
    /// The nonce, the IV or the tweak is outside [`Scheme::nonce_bytes`].
    NonceLength(Scheme),
    /// The associated data is outside [`Scheme::aad_bytes`].
    AadLength(Scheme),
    /// The text is outside [`Scheme::text_bytes`], for a nonce of this many bytes.
    TextLength(Scheme, u64),
    /// The tag is not one that [`Scheme::allows_tag`].
    TagLength(Scheme),
    /// The tag is not the message's.
    WrongTag,
}

impl fmt::Display for SchemeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::KeyLength(Xts) => write!(f, "xts takes two keys of 128 bits or two of 256"),
            Self::KeyLength(scheme) => write!(f, "{scheme} takes a key of 128, 192 or 256 bits"),
            Self::EqualKeys => write!(f, "xts takes two different keys, and these are equal"),
            Self::NonceLength(Ccm) => write!(f, "ccm takes a nonce of 7 to 13 bytes"),
            Self::NonceLength(Cmac) => write!(f, "cmac takes no IV"),
            Self::NonceLength(Xts) => write!(f, "xts takes a tweak of 16 bytes"),
            Self::NonceLength(scheme) => write!(f, "{scheme} takes an IV of 1 to 2^61 - 1 bytes"),
            Self::AadLength(Xts) => write!(f, "xts takes no associated data"),
            Self::AadLength(scheme) => write!(f, "{scheme} authenticates at most 2^61 - 1 bytes"),
            Self::TextLength(Gcm, _) => write!(f, "gcm takes at most 2^36 - 32 bytes of text"),
            Self::TextLength(Ccm, nonce) => {
                let most = *Ccm.text_bytes(nonce).end();
                write!(f, "ccm with a nonce of {nonce} bytes takes at most {most} bytes of text")
            }
            Self::TextLength(Xts, _) => write!(f, "xts takes a data unit of 16 to 2^24 bytes"),
            Self::TextLength(scheme, _) => write!(f, "{scheme} encrypts no text"),
            Self::TagLength(Ccm) => write!(f, "ccm takes a tag of 4, 6, 8, 10, 12, 14 or 16 bytes"),
            Self::TagLength(Cmac) => write!(f, "cmac takes a tag of 1 to 16 bytes"),
            Self::TagLength(Xts) => write!(f, "xts has no tag"),
            Self::TagLength(scheme) => write!(f, "{scheme} takes a tag of 4, 8 or 12 to 16 bytes"),
            Self::WrongTag => write!(f, "the tag is wrong"),
        }
    }
}

impl core::error::Error for SchemeError {}
