//! The bus side of an APB or AXI peripheral: register accesses, streams and whole messages.

mod apb;
mod axi;
mod beats;
mod message;
pub mod registers;
mod suite;

pub use axi::{Beat, Streams};
pub(crate) use suite::Suite;

pub use super::noise::Noise;
use crate::catalogue::{Bus, Core};
use crate::sim::Bench;
use crate::{Result, failed, refused};

/// Cycles without progress after which a peripheral counts as hung.
const PATIENCE: u64 = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub address: u8,
    /// `None` for a read.
    pub data: Option<u32>,
    pub strobes: u8,
}

impl Access {
    pub fn read(address: u8) -> Self {
        Self { address, data: None, strobes: 0 }
    }

    pub fn write(address: u8, data: u32) -> Self {
        Self { address, data: Some(data), strobes: 0xf }
    }
}

/// The word read, or zero for a write. `None` if the access was refused.
pub type Reply = Option<u32>;

/// A bus that carries register accesses. It is driven before each edge and sampled after it.
trait Port: Send {
    fn post(&mut self, access: Access, protection: Option<u8>);
    /// The oldest reply to a write, or to a read.
    fn reply(&mut self, write: bool) -> Option<Reply>;
    fn drive(&mut self, bench: &mut Bench, noise: &mut Noise);
    fn sample(&mut self, bench: &Bench) -> Result<()>;
}

pub struct Host {
    /// For the pins that belong to no bus.
    pub bench: Bench,
    pub noise: Noise,
    /// On AXI only.
    pub streams: Option<Streams>,
    port: Box<dyn Port>,
    core: Core,
    /// CAPS.DEPTH, read when a message starts.
    depth: usize,
    protection: Option<u8>,
}

impl Host {
    /// Drives a simulation that has just been reset.
    pub fn new(core: &Core, bench: Bench) -> Result<Self> {
        let (port, streams) = connect(core, &bench)?;
        Ok(Self {
            bench,
            noise: Noise::default(),
            streams,
            port,
            core: core.clone(),
            depth: 0,
            protection: None,
        })
    }

    /// Resets both ends of the bus for one cycle, forgetting every access and beat under way.
    pub fn reset(&mut self) -> Result<()> {
        (self.port, self.streams) = connect(&self.core, &self.bench)?;
        self.drive();
        self.bench.reset()
    }

    fn drive(&mut self) {
        self.port.drive(&mut self.bench, &mut self.noise);
        if let Some(streams) = &mut self.streams {
            streams.drive(&mut self.bench, &mut self.noise);
        }
    }

    /// One clock cycle, in which every channel moves on.
    pub fn tick(&mut self) -> Result<()> {
        self.drive();
        self.bench.cycle()?;
        self.port.sample(&self.bench)?;
        self.streams.as_mut().map_or(Ok(()), |streams| streams.sample(&self.bench))
    }

    /// Runs until `found` gives something.
    pub fn until<T>(
        &mut self,
        what: &str,
        mut found: impl FnMut(&mut Self) -> Option<T>,
    ) -> Result<T> {
        for _ in 0..PATIENCE {
            if let Some(value) = found(self) {
                return Ok(value);
            }
            self.tick()?;
        }
        Err(failed!("the peripheral hangs: no {what} in {PATIENCE} cycles"))
    }

    /// Starts an access without waiting for it. On AXI, reads and writes overtake each other.
    pub fn post(&mut self, access: Access) {
        self.port.post(access, self.protection);
    }

    /// Gives later accesses these bits of `pprot`, `awprot` and `arprot`. With `None`, they are of no account.
    #[doc(hidden)]
    pub fn protect(&mut self, bits: Option<u8>) {
        self.protection = bits;
    }

    /// Waits for the reply to an access that was posted.
    pub fn reply(&mut self, access: Access) -> Result<Reply> {
        self.until("reply to a register access", |host| host.port.reply(access.data.is_some()))
    }

    pub fn access(&mut self, access: Access) -> Result<Reply> {
        self.post(access);
        self.reply(access)
    }

    /// Reads a register. A refusal is an error.
    pub fn read(&mut self, address: u8) -> Result<u32> {
        let reply = self.access(Access::read(address))?;
        reply.ok_or_else(|| failed!("the peripheral refused a read of register {address:#04x}"))
    }

    /// Writes a register. A refusal is an error.
    pub fn write(&mut self, address: u8, data: u32) -> Result<()> {
        let reply = self.access(Access::write(address, data))?.map(drop);
        reply.ok_or_else(|| failed!("the peripheral refused a write to register {address:#04x}"))
    }

    /// Writes whole words of bytes to a port, the earliest byte in the top bits.
    pub fn write_bytes(&mut self, port: u8, bytes: &[u8]) -> Result<()> {
        bytes.as_chunks().0.iter().try_for_each(|word| self.write(port, u32::from_be_bytes(*word)))
    }
}

fn connect(core: &Core, bench: &Bench) -> Result<(Box<dyn Port>, Option<Streams>)> {
    match core.bus {
        Some(Bus::Apb) => Ok((Box::new(apb::Apb::new(bench)?), None)),
        Some(Bus::Axi) => Ok((Box::new(axi::AxiLite::new(bench)?), Some(Streams::new(bench)?))),
        _ => Err(refused!("{} is on neither APB nor AXI", core.name)),
    }
}
