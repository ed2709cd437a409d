//! The five modes in software, around a simulated block cipher.
//!
//! Blocks that do not depend on each other go to the hardware together, so a pipeline stays full.

use super::{BlockCipher, Cipher, Message};
use crate::{Direction, Mode, Result};

pub struct Chained<B> {
    hardware: B,
    mode: Mode,
    direction: Direction,
    iv: Vec<u8>,
    /// What is XORed into a batch of blocks.
    masks: Vec<u8>,
}

impl<B> Chained<B> {
    pub fn new(hardware: B) -> Self {
        Self {
            hardware,
            mode: Mode::Ecb,
            direction: Direction::Encrypt,
            iv: Vec::new(),
            masks: Vec::new(),
        }
    }
}

fn xor(text: &mut [u8], mask: &[u8]) {
    text.iter_mut().zip(mask).for_each(|(byte, mask)| *byte ^= mask);
}

fn increment(counter: &mut [u8]) {
    for byte in counter.iter_mut().rev() {
        *byte = byte.wrapping_add(1);
        if *byte != 0 {
            break;
        }
    }
}

impl<B: BlockCipher> Cipher for Chained<B> {
    fn start(&mut self, message: &Message) -> Result<()> {
        (self.mode, self.direction, self.iv) =
            (message.mode, message.direction, message.iv.to_vec());
        self.hardware.load_key(message.key, message.block)
    }

    fn process(&mut self, text: &mut [u8]) -> Result<()> {
        use Direction::{Decrypt, Encrypt};
        let Self { hardware, iv, masks, .. } = self;
        let length = iv.len();
        masks.clear();
        match (self.mode, self.direction) {
            (Mode::Ecb, direction) => hardware.transform(direction, text)?,
            (Mode::Cbc, Encrypt) => {
                for block in text.chunks_mut(length) {
                    xor(iv, block);
                    hardware.transform(Encrypt, iv)?;
                    block.copy_from_slice(iv);
                }
            }
            (Mode::Cfb, Encrypt) => {
                for block in text.chunks_mut(length) {
                    hardware.transform(Encrypt, iv)?;
                    xor(iv, block);
                    block.copy_from_slice(&iv[..block.len()]);
                }
            }
            (Mode::Ofb, _) => {
                for block in text.chunks_mut(length) {
                    hardware.transform(Encrypt, iv)?;
                    xor(block, iv);
                }
            }
            (mode @ (Mode::Cbc | Mode::Cfb), Decrypt) => {
                for block in text.chunks(length) {
                    masks.extend_from_slice(iv);
                    iv[..block.len()].copy_from_slice(block);
                }
                match mode {
                    Mode::Cbc => hardware.transform(Decrypt, text)?,
                    _ => hardware.transform(Encrypt, masks)?,
                }
            }
            (Mode::Ctr, _) => {
                while masks.len() < text.len() {
                    masks.extend_from_slice(iv);
                    increment(iv);
                }
                hardware.transform(Encrypt, masks)?;
            }
        }
        xor(text, masks);
        Ok(())
    }

    fn cycles(&self) -> u64 {
        self.hardware.cycles()
    }
}
