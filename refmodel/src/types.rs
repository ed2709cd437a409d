//! Sizes, directions, modes and errors.

use core::fmt;

/// The length of a key or a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    /// 16 bytes, the only block size of AES.
    Bits128,
    /// 24 bytes.
    Bits192,
    /// 32 bytes.
    Bits256,
}

impl Size {
    /// Every size, shortest first.
    pub const ALL: [Self; 3] = [Self::Bits128, Self::Bits192, Self::Bits256];

    /// The size that is this many bytes long, if there is one.
    pub fn from_bytes(bytes: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|size| size.bytes() == bytes)
    }

    /// The size that is this many bits long, if there is one.
    pub fn from_bits(bits: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|size| size.bits() == bits)
    }

    /// The length in 32-bit words: FIPS-197's Nk for a key, and Nb for a block.
    pub const fn words(self) -> usize {
        match self {
            Self::Bits128 => 4,
            Self::Bits192 => 6,
            Self::Bits256 => 8,
        }
    }

    /// The length in bytes.
    pub const fn bytes(self) -> usize {
        4 * self.words()
    }

    /// The length in bits.
    pub const fn bits(self) -> usize {
        8 * self.bytes()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bits().fmt(f)
    }
}

/// Which way a cipher or a mode runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Plaintext to ciphertext.
    Encrypt,
    /// Ciphertext to plaintext.
    Decrypt,
}

impl Direction {
    /// Both directions.
    pub const ALL: [Self; 2] = [Self::Encrypt, Self::Decrypt];

    /// `encrypt` or `decrypt`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Encrypt => "encrypt",
            Self::Decrypt => "decrypt",
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A mode of operation of SP 800-38A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    /// Electronic codebook.
    Ecb,
    /// Cipher block chaining.
    Cbc,
    /// Cipher feedback, a whole block at a time: CFB128 for AES.
    Cfb,
    /// Output feedback.
    Ofb,
    /// Counter. The whole block is one big-endian counter, which wraps.
    Ctr,
}

impl Mode {
    /// The five modes.
    pub const ALL: [Self; 5] = [Self::Ecb, Self::Cbc, Self::Cfb, Self::Ofb, Self::Ctr];

    /// The mode's abbreviation, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ecb => "ecb",
            Self::Cbc => "cbc",
            Self::Cfb => "cfb",
            Self::Ofb => "ofb",
            Self::Ctr => "ctr",
        }
    }

    /// Whether the mode XORs a key stream into the message, which may then end within a block.
    pub const fn is_stream(self) -> bool {
        !matches!(self, Self::Ecb | Self::Cbc)
    }

    /// Which way the block cipher runs when the mode runs in `direction`.
    pub const fn cipher_direction(self, direction: Direction) -> Direction {
        if self.is_stream() { Direction::Encrypt } else { direction }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// An argument of the wrong length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The key is not 16, 24 or 32 bytes long.
    KeyLength,
    /// The IV is not one block long, or ECB was given one.
    IvLength,
    /// An ECB or CBC message ends within a block.
    PartialBlock,
    /// A partial block has already ended the message.
    Ended,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::KeyLength => "a key is 16, 24 or 32 bytes long",
            Self::IvLength => "ECB takes no IV, and the other modes take one block",
            Self::PartialBlock => "ECB and CBC take whole blocks only",
            Self::Ended => "a partial block has already ended this message",
        })
    }
}

impl core::error::Error for Error {}
