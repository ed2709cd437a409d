//! Cores outside the catalogue: a configuration of a generator, and all that follows from it.

mod flags;

use std::path::Path;

pub use flags::{Choices, Stages};

pub use crate::bluespec::source::{build, original, packages};
pub use crate::catalogue::configuration::{
    Addition, Cell, Configuration, Directions, Ends, KeySizes, Loop, Round, Sbox, Unrolled,
};
use crate::catalogue::{Core, Timing};
use crate::delivery::{self, Manifest};
use crate::rtl::Rtl;
use crate::{Result, failed, sim, timing, tools};

/// Cycle counts from simulation, which must be those that were derived from the configuration.
pub fn confirmed_timing(core: &Core, rtl: &Rtl) -> Result<Vec<Timing>> {
    let measured =
        timing::measure(core, &sim::Options { rtl: Some(rtl.clone()), ..Default::default() })?;
    let agree = |(found, derived): (&Timing, &Timing)| {
        Timing { key_setup: derived.key_setup, ..*found } == *derived
            && found.key_setup <= derived.key_setup
    };
    if measured.iter().zip(&core.timing).all(agree) {
        Ok(measured)
    } else {
        Err(failed!(
            "{} runs at {measured:?}, but its configuration implies {:?}",
            core.name,
            core.timing
        ))
    }
}

/// Builds a generated core, and delivers it as one of the catalogue's would be.
pub fn deliver(
    core: &'static Core,
    destination: &Path,
    options: &delivery::Options,
) -> Result<Manifest> {
    tools::find("bsc")?;
    delivery::check_destination(destination)?;
    let rtl = build(core)?;
    confirmed_timing(core, &rtl)?;
    delivery::deliver(core, &rtl, destination, options)
}
