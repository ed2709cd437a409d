//! What a core is told before a message of a scheme.

use super::packets::IV_BYTES;
use crate::catalogue::Core;
use crate::refmodel::SchemeError::{AadLength, KeyLength, NonceLength, TagLength, TextLength};
use crate::refmodel::{Lengths, Scheme};
use crate::{Direction, Error, Result, Size, refused};

/// The length of every IV, on a core that takes only one.
pub(crate) fn iv_bytes(core: &Core) -> Option<usize> {
    core.takes_packets().then_some(IV_BYTES)
}

/// How a message of a [`Scheme`] is to be transformed. It has no `Debug`, which keeps keys out of logs.
#[derive(Clone, Copy)]
pub(crate) struct Header<'a> {
    pub scheme: Scheme,
    /// `Encrypt` makes a tag and `Decrypt` checks one, in GMAC and CMAC too.
    pub direction: Direction,
    /// For XTS, the key of the text and then the key of the tweak.
    pub key: &'a [u8],
    /// The IV, the nonce or the tweak; empty for CMAC.
    pub nonce: &'a [u8],
    /// Zero for XTS.
    pub tag_bytes: usize,
}

impl Header<'_> {
    /// The key for each slot that is used.
    pub fn keys(&self) -> Vec<&[u8]> {
        self.key.chunks((self.key.len() / self.scheme.keys()).max(1)).collect()
    }

    /// The size of each of [`keys`](Self::keys).
    pub fn key_size(&self) -> Result<Size> {
        self.scheme.check_key(self.key).map_err(|rule| refused!("{rule}"))?;
        Ok(Size::from_bytes(self.keys()[0].len()).expect("the scheme allows it"))
    }

    /// Refuses a message of these lengths if its standard forbids it, or the core cannot run it.
    pub fn check(&self, core: &Core, aad: u64, text: u64) -> Result<()> {
        self.check_core(core)?;
        self.check_lengths(core, aad, text)
    }

    /// Refuses a scheme, or a length of IV, that the core lacks.
    pub fn check_core(&self, core: &Core) -> Result<()> {
        core.supports_scheme(self.scheme)?;
        let name = &core.name;
        match (iv_bytes(core).map(|bytes| 8 * bytes), 8 * self.nonce.len()) {
            (Some(only), 0) => Err(refused!("there is no IV, but {name} needs one of {only} bits")),
            (Some(only), bits) if bits != only => {
                Err(refused!("{name} takes IVs of {only} bits, not {bits}"))
            }
            _ => Ok(()),
        }
    }

    /// As [`check`](Self::check), but any IV will do that the standard allows.
    pub fn check_lengths(&self, core: &Core, aad: u64, text: u64) -> Result<()> {
        let (scheme, nonce, tag) = (self.scheme, self.nonce.len() as u64, self.tag_bytes);
        core.supports_scheme(scheme)?;
        let explain = |rule| -> Error {
            match rule {
                KeyLength(_) => refused!("the key has {} bits, but {rule}", 8 * self.key.len()),
                NonceLength(_) if nonce == 0 => refused!("there is no IV, but {rule}"),
                NonceLength(_) => refused!("the IV has {nonce} bytes, but {rule}"),
                AadLength(_) => refused!("the associated data has {aad} bytes, but {rule}"),
                TextLength(..) if text > *scheme.text_bytes(nonce).end() => {
                    refused!("the text is too long: {rule}")
                }
                TextLength(..) => refused!("the text has {text} bytes, but {rule}"),
                TagLength(_) => refused!("the tag has {tag} bytes, but {rule}"),
                _ => refused!("{rule}"),
            }
        };
        scheme.check_key(self.key).map_err(explain)?;
        scheme.check(Lengths { nonce, aad, text, tag }).map_err(explain)?;
        // AAD_BYTES and TEXT_BYTES are one word each.
        if scheme == Scheme::Ccm && u32::try_from(aad.max(text)).is_err() {
            let name = &core.name;
            return Err(refused!("in ccm, {name} takes text and associated data below 2^32 bytes"));
        }
        Ok(())
    }
}
