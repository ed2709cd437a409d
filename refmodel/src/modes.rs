//! The five modes of SP 800-38A, for any block size.

use super::steps::add_round_key as xor;
use super::{Direction, Error, Mode, Rijndael};

/// One message on its way through a mode.
///
/// ```
/// use bluedael_refmodel::{Chain, Direction, Mode, Rijndael};
///
/// // SP 800-38A, F.2.1.
/// let cipher = Rijndael::aes(&0x2b7e151628aed2a6abf7158809cf4f3c_u128.to_be_bytes())?;
/// let iv = 0x000102030405060708090a0b0c0d0e0f_u128.to_be_bytes();
/// let mut text = 0x6bc1bee22e409f96e93d7e117393172a_u128.to_be_bytes();
/// Chain::new(cipher, Mode::Cbc, Direction::Encrypt, &iv)?.process(&mut text)?;
/// assert_eq!(text, 0x7649abac8119b246cee98e9b12e9197d_u128.to_be_bytes());
/// # Ok::<(), bluedael_refmodel::Error>(())
/// ```
#[derive(Clone)]
pub struct Chain {
    cipher: Rijndael,
    mode: Mode,
    direction: Direction,
    iv: [u8; 32],
    iv_length: usize,
    ended: bool,
}

impl Chain {
    /// Starts a message. The IV is empty for ECB, and the first counter block for CTR.
    pub fn new(
        cipher: Rijndael,
        mode: Mode,
        direction: Direction,
        iv: &[u8],
    ) -> Result<Self, Error> {
        let iv_length = if mode == Mode::Ecb { 0 } else { cipher.schedule().block_size().bytes() };
        if iv.len() != iv_length {
            return Err(Error::IvLength);
        }
        let mut chain = Self { cipher, mode, direction, iv: [0; 32], iv_length, ended: false };
        chain.iv[..iv_length].copy_from_slice(iv);
        Ok(chain)
    }

    /// The IV with which a new `Chain` would carry on from the last whole block.
    pub fn iv(&self) -> &[u8] {
        &self.iv[..self.iv_length]
    }

    /// Transforms the next part of the message in place. Parts are whole blocks, except that in a
    /// stream mode the last may end within one.
    pub fn process(&mut self, text: &mut [u8]) -> Result<(), Error> {
        let length = self.cipher.schedule().block_size().bytes();
        let ragged = !text.len().is_multiple_of(length);
        if self.ended {
            return Err(Error::Ended);
        }
        if ragged && !self.mode.is_stream() {
            return Err(Error::PartialBlock);
        }
        self.ended = ragged;
        for part in text.chunks_mut(length) {
            let (block, iv) = (&mut [0; 32][..length], self.iv);
            block[..part.len()].copy_from_slice(part);
            self.step(block);
            part.copy_from_slice(&block[..part.len()]);
            if part.len() < length {
                self.iv = iv;
            }
        }
        Ok(())
    }

    fn step(&mut self, block: &mut [u8]) {
        let iv = &mut self.iv[..self.iv_length];
        let saved = &mut [0; 32][..block.len()];
        match (self.mode, self.direction) {
            (Mode::Ecb, direction) => self.cipher.apply(direction, block),
            (Mode::Cbc, Direction::Encrypt) => {
                xor(block, iv);
                self.cipher.encrypt(block);
                iv.copy_from_slice(block);
            }
            (Mode::Cbc, Direction::Decrypt) => {
                saved.copy_from_slice(block);
                self.cipher.decrypt(block);
                xor(block, iv);
                iv.copy_from_slice(saved);
            }
            (Mode::Cfb, direction) => {
                saved.copy_from_slice(block);
                self.cipher.encrypt(iv);
                xor(block, iv);
                iv.copy_from_slice(if direction == Direction::Encrypt { block } else { saved });
            }
            (Mode::Ofb, _) => {
                self.cipher.encrypt(iv);
                xor(block, iv);
            }
            (Mode::Ctr, _) => {
                saved.copy_from_slice(iv);
                self.cipher.encrypt(saved);
                xor(block, saved);
                for byte in iv.iter_mut().rev() {
                    *byte = byte.wrapping_add(1);
                    if *byte != 0 {
                        break;
                    }
                }
            }
        }
    }
}
