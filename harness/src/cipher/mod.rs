//! Runs messages through any simulated core, whatever its ports.

mod chained;
pub mod stream;

pub use chained::{BlockCipher, Chained};

use crate::catalogue::{Bus, Core};
use crate::host::Host;
use crate::sim::{self, Bench};
use crate::{Direction, Mode, Result, Size, engine, kuo, refused};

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

/// Starts a simulation of a core, with the driver that its ports need.
pub fn open(core: &Core, options: &sim::Options) -> Result<Box<dyn Cipher>> {
    attach(core, sim::open(core, options)?)
}

/// Drives a simulation that has just been reset.
pub fn attach(core: &Core, bench: Bench) -> Result<Box<dyn Cipher>> {
    let driver: Box<dyn Cipher> = match core.bus {
        None => Box::new(Chained::new(engine::Driver::new(bench)?)),
        Some(Bus::Apb | Bus::Axi) => Box::new(Host::new(core, bench)?),
        Some(Bus::Kuo) => Box::new(Chained::new(kuo::Host::new(bench, kuo::Prompt)?)),
    };
    Ok(Box::new(Checked { core: core.clone(), driver, open: None }))
}

/// Holds callers to the rules of [`Cipher`], so that no driver has to.
struct Checked {
    core: Core,
    driver: Box<dyn Cipher>,
    /// The mode and the block size of the message that more text may be added to.
    open: Option<(Mode, Size)>,
}

impl Cipher for Checked {
    fn start(&mut self, message: &Message) -> Result<()> {
        self.open = None;
        message.check(&self.core)?;
        self.driver.start(message)?;
        self.open = Some((message.mode, message.block));
        Ok(())
    }

    fn process(&mut self, text: &mut [u8]) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        let (mode, block) =
            self.open.ok_or_else(|| refused!("no message has begun, or it has ended"))?;
        if !text.len().is_multiple_of(block.bytes()) {
            if !mode.is_stream() {
                return Err(refused!("{mode} mode takes whole blocks of {} bytes", block.bytes()));
            }
            self.open = None;
        }
        self.driver.process(text)
    }

    fn cycles(&self) -> u64 {
        self.driver.cycles()
    }
}
