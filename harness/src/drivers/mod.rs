//! The pin drivers: for engines, for APB and AXI, for a stream of packets, and for Kuo's handshakes.

mod channel;
pub mod engine;
mod header;
pub mod host;
pub mod kuo;
mod noise;
pub mod packets;
mod sealer;

pub(crate) use header::{Header, iv_bytes};
pub(crate) use sealer::{Answer, Sealer};

use crate::catalogue::Core;
use crate::{Direction, Mode, Result, Size, refused};

/// How a message is to be transformed. It has no `Debug`, which keeps keys out of logs.
#[derive(Clone, Copy)]
pub struct Message<'a> {
    pub mode: Mode,
    pub direction: Direction,
    pub key: &'a [u8],
    /// One block; empty for ECB.
    pub iv: &'a [u8],
    pub block: Size,
}

impl Message<'_> {
    pub fn key_size(&self) -> Result<Size> {
        let bits = 8 * self.key.len();
        Size::from_bits(bits)
            .ok_or_else(|| refused!("the key has {bits} bits; a key has 128, 192 or 256"))
    }

    /// Refuses a message that is malformed, or that the core cannot run.
    pub fn check(&self, core: &Core) -> Result<()> {
        let (mode, block) = (self.mode, self.block);
        core.supports(mode, self.direction, self.key_size()?, block)?;
        match (mode, 8 * self.iv.len()) {
            (Mode::Ecb, 0) => Ok(()),
            (Mode::Ecb, _) => Err(refused!("ecb mode takes no IV")),
            (_, 0) => Err(refused!("{mode} mode needs an IV of {block} bits")),
            (_, bits) if bits != block.bits() => {
                Err(refused!("the IV has {bits} bits; it must have {block}, as a block does"))
            }
            _ => Ok(()),
        }
    }
}

/// A simulated core that runs one message after another, with no reset between them.
pub trait Cipher: Send {
    /// Begins a message, abandoning any earlier one.
    fn start(&mut self, message: &Message) -> Result<()>;

    /// Transforms the next part of the message in place, chaining on from the part before. Parts are
    /// whole blocks, except that in a stream mode the last may end within one.
    fn process(&mut self, text: &mut [u8]) -> Result<()>;

    /// Clock cycles simulated so far.
    fn cycles(&self) -> u64;
}

/// Simulated hardware that does ECB.
pub trait BlockCipher: Send {
    /// The key and the block size of all later blocks.
    fn load_key(&mut self, key: &[u8], block: Size) -> Result<()>;

    /// Transforms whole blocks in place, as fast as the hardware takes them.
    fn transform(&mut self, direction: Direction, blocks: &mut [u8]) -> Result<()>;

    /// Clock cycles simulated so far.
    fn cycles(&self) -> u64;
}
