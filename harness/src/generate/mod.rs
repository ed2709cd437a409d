//! Cores outside the catalogue: a configuration of a generator, and all that follows from it.

mod configuration;
mod entry;
mod flags;
mod name;

use std::path::Path;

pub use configuration::{
    Addition, Cell, Configuration, Directions, Ends, KeySizes, Loop, Round, Sbox, Unrolled,
};
pub use flags::{Choices, Stages};
use minijinja::context;

use crate::bluespec::{Design, Packages, RECORD};
use crate::catalogue::{Core, Timing};
use crate::delivery::{self, Manifest};
use crate::rtl::Rtl;
use crate::{Result, failed, progress, sim, template, timing, tools};

/// The Bluespec package of every generated core. A core's own name never reaches bsc.
const PACKAGE: &str = "Generated";

/// The project's packages and, for a generated core, its own.
pub fn packages(core: &Core) -> Result<Packages> {
    let packages = Packages::of_project()?;
    let Some(configuration) = core.configuration else {
        return Ok(packages);
    };
    let values = context! { package => PACKAGE, core, chosen => configuration };
    Ok(packages.with(PACKAGE, template::render("generate/Generated.bsv", values)?))
}

/// Compiles a core with bsc.
pub fn build(core: &'static Core) -> Result<Rtl> {
    let _spinner = progress::spinner(format_args!("compiling {}", core.name));
    let mut files = Design::Core(core).generate(&packages(core)?)?;
    files.remove(RECORD);
    Ok(Rtl { top: core.top(), files })
}

/// A core's unedited Verilog: what is shipped or, for a generated one, what bsc makes.
pub fn original(core: &Core) -> Result<Rtl> {
    match core.configuration {
        Some(configuration) => build(configuration.core(&core.name)?),
        None => Rtl::shipped(core),
    }
}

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
