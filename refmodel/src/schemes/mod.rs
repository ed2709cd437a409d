//! GCM, GMAC, CCM, CMAC and XTS: the modes that authenticate, or that protect storage.

mod ccm;
mod cmac;
mod gcm;
mod rules;
mod xts;

use core::fmt;

pub use gcm::Ghash;
pub use rules::{Lengths, SchemeError};

use super::{Direction, Rijndael, Size};

/// A mode of operation of SP 800-38B to 38E. Those of SP 800-38A are a [`Mode`](super::Mode).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scheme {
    /// Galois/Counter Mode (SP 800-38D).
    Gcm,
    /// GCM with no text.
    Gmac,
    /// Counter with CBC-MAC (SP 800-38C).
    Ccm,
    /// The cipher-based MAC (SP 800-38B).
    Cmac,
    /// The storage mode, with ciphertext stealing (SP 800-38E).
    Xts,
}

impl Scheme {
    /// The five schemes.
    pub const ALL: [Self; 5] = [Self::Gcm, Self::Gmac, Self::Ccm, Self::Cmac, Self::Xts];

    /// The scheme's abbreviation, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gcm => "gcm",
            Self::Gmac => "gmac",
            Self::Ccm => "ccm",
            Self::Cmac => "cmac",
            Self::Xts => "xts",
        }
    }

    /// Whether a message has a nonce, an IV or a tweak.
    pub const fn has_nonce(self) -> bool {
        !matches!(self, Self::Cmac)
    }

    /// Whether a message has text, which is encrypted. A MAC has none.
    pub const fn has_text(self) -> bool {
        !matches!(self, Self::Gmac | Self::Cmac)
    }

    /// Whether a message has a tag, and data that is authenticated without being encrypted.
    pub const fn has_tag(self) -> bool {
        !matches!(self, Self::Xts)
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// All of a message but its text and its tag. What a scheme lacks is empty.
///
/// ```
/// use bluedael_refmodel::{Envelope, Scheme, SchemeError};
///
/// // The second test case of GCM's specification.
/// let envelope = Envelope { scheme: Scheme::Gcm, key: &[0; 16], nonce: &[0; 12], aad: &[] };
/// let (mut text, mut tag) = ([0; 16], [0; 16]);
/// envelope.seal(&mut text, &mut tag)?;
/// assert_eq!(text, 0x0388dace60b6a392f328c2b971b2fe78_u128.to_be_bytes());
/// assert_eq!(tag, 0xab6e47d42cec13bdf53a67b21257bddf_u128.to_be_bytes());
///
/// tag[15] ^= 1;
/// assert_eq!(envelope.open(&mut text, &tag), Err(SchemeError::WrongTag));
/// # Ok::<(), SchemeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Envelope<'a> {
    /// The mode of operation.
    pub scheme: Scheme,
    /// For XTS, the key of the text and then the key of the tweak.
    pub key: &'a [u8],
    /// The IV of GCM and GMAC, the nonce of CCM, or the tweak of XTS.
    pub nonce: &'a [u8],
    /// The associated data of GCM and CCM, or the whole message of GMAC and CMAC.
    pub aad: &'a [u8],
}

impl Envelope<'_> {
    /// Encrypts `text` in place, and fills `tag` with a tag of that length.
    pub fn seal(&self, text: &mut [u8], tag: &mut [u8]) -> Result<(), SchemeError> {
        let whole = self.apply(Direction::Encrypt, text, tag.len())?;
        tag.copy_from_slice(&whole[..tag.len()]);
        Ok(())
    }

    /// Decrypts `text` in place, and checks `tag`. If that is wrong, `text` is left all zero.
    pub fn open(&self, text: &mut [u8], tag: &[u8]) -> Result<(), SchemeError> {
        if self.apply(Direction::Decrypt, text, tag.len())?.starts_with(tag) {
            return Ok(());
        }
        text.fill(0);
        Err(SchemeError::WrongTag)
    }

    /// Transforms the text, and gives the block whose first `tag` bytes are the tag.
    fn apply(
        &self,
        direction: Direction,
        text: &mut [u8],
        tag: usize,
    ) -> Result<[u8; 16], SchemeError> {
        let Self { scheme, key, nonce, aad } = *self;
        scheme.check_key(key)?;
        let [nonce_bytes, aad_bytes, text_bytes] = [nonce, aad, text].map(|part| part.len() as u64);
        scheme.check(Lengths { nonce: nonce_bytes, aad: aad_bytes, text: text_bytes, tag })?;
        let aes = |key| Rijndael::aes(key).map_err(|_| SchemeError::KeyLength(scheme));
        let whole = match scheme {
            Scheme::Gcm | Scheme::Gmac => gcm::apply(&aes(key)?, direction, nonce, aad, text),
            Scheme::Ccm => ccm::apply(&aes(key)?, direction, nonce, aad, text, tag),
            Scheme::Cmac => cmac::tag(&aes(key)?, aad),
            Scheme::Xts => {
                let (first, second) = key.split_at(key.len() / 2);
                xts::apply(&aes(first)?, direction, encrypt(&aes(second)?, padded(nonce)), text);
                0
            }
        };
        Ok(whole.to_be_bytes())
    }
}

/// Up to 16 bytes, followed by zeros. Here a block is a number whose first byte is the highest.
fn padded(bytes: &[u8]) -> u128 {
    let mut block = [0; 16];
    block[..bytes.len()].copy_from_slice(bytes);
    u128::from_be_bytes(block)
}

fn encrypt(cipher: &Rijndael, block: u128) -> u128 {
    let mut bytes = block.to_be_bytes();
    cipher.encrypt(&mut bytes);
    u128::from_be_bytes(bytes)
}

/// XORs the first bytes of `mask` into up to 16 bytes.
fn xor(bytes: &mut [u8], mask: u128) {
    bytes.iter_mut().zip(mask.to_be_bytes()).for_each(|(byte, mask)| *byte ^= mask);
}

/// Multiplies by x modulo x^128 + x^7 + x^2 + x + 1, where bit n is the coefficient of x^n.
fn double(value: u128) -> u128 {
    (value << 1) ^ ((value >> 127) * 0x87)
}
