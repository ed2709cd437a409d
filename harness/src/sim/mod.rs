//! Cycle-by-cycle simulation of any core at its pins.

mod bench;
mod pins;

use std::path::PathBuf;

pub use bench::{Bench, Recording};
pub use pins::{Layout, Pin};

use crate::catalogue::Core;
use crate::rtl::Rtl;
use crate::{Result, refused};

/// A running simulation of one top module.
pub trait Simulator: Send {
    /// One clock cycle: applies the inputs in `frame`, lets them settle, stores the outputs in
    /// `frame`, and then makes the rising edge. [`Layout`] says where each port lies in a frame.
    fn cycle(&mut self, frame: &mut [u32]) -> Result<()>;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Backend {
    /// Runs the Verilog
    #[default]
    Verilator,
    /// Runs the Bluespec source; needs bsc
    Bluesim,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub backend: Backend,
    /// Verilog to run in place of the shipped files. Verilator only.
    pub rtl: Option<Rtl>,
    /// Where to write a waveform of every signal.
    pub vcd: Option<PathBuf>,
}

impl From<Backend> for Options {
    fn from(backend: Backend) -> Self {
        Self { backend, ..Self::default() }
    }
}

/// Starts a simulation of a core, building it if it is not in the cache, and resets it.
pub fn open(core: &Core, _options: &Options) -> Result<Bench> {
    Err(refused!("{} has no simulator yet", core.name))
}
