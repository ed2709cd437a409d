//! Runs messages through any simulated core, whatever its ports.

mod chained;
pub(crate) mod input;
pub(crate) mod sealed;
pub mod stream;

pub use chained::Chained;

use crate::catalogue::{Bus, Core};
use crate::drivers::host::{Host, Suite};
use crate::drivers::packets::Framer;
pub use crate::drivers::{BlockCipher, Cipher, Message};
pub(crate) use crate::drivers::{Header, Sealer};
use crate::drivers::{engine, kuo};
use crate::sim::{self, Bench};
use crate::{Mode, Result, Size, refused};

/// Starts a simulation of a core, with the driver that its ports need.
pub fn open(core: &Core, options: &sim::Options) -> Result<Box<dyn Cipher>> {
    attach(core, sim::open(core, options)?)
}

/// Drives a simulation that has just been reset.
pub fn attach(core: &Core, bench: Bench) -> Result<Box<dyn Cipher>> {
    let driver: Box<dyn Cipher> = match core.bus {
        None if core.takes_packets() => {
            let (name, modes) = (&core.name, core.mode_words().join(", "));
            return Err(refused!("{name} has none of the chained modes; it has {modes}"));
        }
        None => Box::new(Chained::new(engine::Driver::new(bench)?)),
        Some(Bus::Apb | Bus::Axi) => Box::new(Host::new(core, bench)?),
        Some(Bus::Kuo) => Box::new(Chained::new(kuo::Host::new(bench, kuo::Prompt)?)),
    };
    Ok(Box::new(Checked { core: core.clone(), driver, open: None }))
}

/// As [`open`], for the schemes.
pub(crate) fn open_sealer(core: &Core, options: &sim::Options) -> Result<Box<dyn Sealer>> {
    attach_sealer(core, sim::open(core, options)?)
}

/// As [`attach`], for the schemes.
pub(crate) fn attach_sealer(core: &Core, bench: Bench) -> Result<Box<dyn Sealer>> {
    Ok(match core.takes_packets() {
        true => Box::new(Framer::attach(core, bench)?),
        false => Box::new(Suite::attach(core, bench)?),
    })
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
