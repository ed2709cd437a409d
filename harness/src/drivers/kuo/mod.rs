//! A host for `rijndael_processor`: Kuo's instruction set over 16-bit handshakes.

mod link;

pub use link::{Link, Pace, Prompt};

use crate::drivers::BlockCipher;
use crate::sim::Bench;
use crate::{Direction, Result, Size, failed, refused};

/// How many times a feedback instruction applies the cipher.
pub const FEEDBACK_PASSES: u64 = 1000;

/// Four bits, as in Table 1 of the paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode(pub u8);

impl Opcode {
    pub const RESET: Self = Self(0b0000);
    pub const INPUT_KEY: Self = Self(0b0001);
    pub const INPUT_DATA: Self = Self(0b1001);
    pub const OUTPUT_DATA: Self = Self(0b0111);

    pub fn key_length(size: Size) -> Self {
        Self(match size {
            Size::Bits128 => 0b0010,
            Size::Bits192 => 0b0011,
            Size::Bits256 => 0b0100,
        })
    }

    pub fn block_length(size: Size) -> Self {
        Self(0b1000 | Self::key_length(size).0)
    }

    pub fn cipher(direction: Direction) -> Self {
        Self(if direction == Direction::Encrypt { 0b1101 } else { 0b0101 })
    }

    pub fn feedback(direction: Direction) -> Self {
        Self(if direction == Direction::Encrypt { 0b1110 } else { 0b0110 })
    }
}

pub struct Host<P = Prompt> {
    link: Link<P>,
    block: Size,
}

impl<P: Pace> Host<P> {
    pub fn new(bench: Bench, pace: P) -> Result<Self> {
        Ok(Self { link: Link::new(bench, pace)?, block: Size::Bits128 })
    }

    /// Replaces each block with the cipher of it, applied [`FEEDBACK_PASSES`] times.
    pub fn feed_back(&mut self, direction: Direction, blocks: &mut [u8]) -> Result<()> {
        self.run(Opcode::feedback(direction), blocks)
    }

    fn instruct(&mut self, opcode: Opcode) -> Result<()> {
        if self.link.instruct(opcode)? {
            Ok(())
        } else {
            Err(failed!("the processor refused instruction {:04b}", opcode.0))
        }
    }

    /// Each block goes in while the result of the one before comes out.
    fn run(&mut self, cipher: Opcode, blocks: &mut [u8]) -> Result<()> {
        let mut pending: &mut [u8] = &mut [];
        for block in blocks.chunks_mut(self.block.bytes()) {
            self.instruct(Opcode::INPUT_DATA)?;
            self.link.exchange(block, pending)?;
            self.instruct(cipher)?;
            self.instruct(Opcode::OUTPUT_DATA)?;
            pending = block;
        }
        self.link.exchange(&[], pending)
    }
}

impl<P: Pace> BlockCipher for Host<P> {
    fn load_key(&mut self, key: &[u8], block: Size) -> Result<()> {
        let size = Size::from_bytes(key.len())
            .ok_or_else(|| refused!("a key has 128, 192 or 256 bits"))?;
        self.block = block;
        self.instruct(Opcode::RESET)?;
        self.instruct(Opcode::key_length(size))?;
        self.instruct(Opcode::block_length(block))?;
        self.instruct(Opcode::INPUT_KEY)?;
        self.link.exchange(key, &mut [])
    }

    fn transform(&mut self, direction: Direction, blocks: &mut [u8]) -> Result<()> {
        self.run(Opcode::cipher(direction), blocks)
    }

    fn cycles(&self) -> u64 {
        self.link.cycles()
    }
}
