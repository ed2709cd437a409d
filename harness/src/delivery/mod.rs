//! A core's IP package with its evidence: making one, and checking one.

mod check;
pub mod datasheet;
mod evidence;
mod folder;
mod manifest;
mod origin;
mod package;
pub mod testbench;
mod trace;
mod wave;

use std::path::Path;

pub use check::{Checked, check};
pub use manifest::{Manifest, Proof, Results, Simulation};
pub use origin::check_origin;
pub use package::{Files, constraints, fixed_files};
pub use trace::Trace;

use crate::catalogue::Core;
use crate::measure::Flow;
use crate::rtl::Rtl;
use crate::{Result, prove};

pub struct Options {
    /// The `area` mapping is always made, for the gate-level simulation.
    pub flows: Vec<Flow>,
    /// Its `jobs` holds for the simulations and the synthesis too.
    pub prove: prove::Options,
}

impl Options {
    pub const FLOWS: [Flow; 2] = [Flow::Area, Flow::Speed];
}

/// Refuses a path that [`deliver`] would refuse, for a caller that has work to do before it.
pub fn check_destination(destination: &Path) -> Result<()> {
    folder::Destination::claim(destination).map(drop)
}

/// The generated core whose Verilog is in `rtl_folder`, if that is the `rtl` of its delivery.
pub fn generated_core(rtl_folder: &Path) -> Result<Option<&'static Core>> {
    let Ok(manifest) = Manifest::read(&rtl_folder.join("..")) else {
        return Ok(None);
    };
    let holds_top = rtl_folder.join(format!("{}.v", manifest.top)).exists();
    (holds_top && manifest.configuration.is_some()).then(|| manifest.entry()).transpose()
}

/// Proves, simulates and measures `rtl`, and only if all of that passes, replaces `destination`.
pub fn deliver(core: &Core, rtl: &Rtl, destination: &Path, options: &Options) -> Result<Manifest> {
    let destination = folder::Destination::claim(destination)?;
    let evidence = evidence::gather(core, rtl, options)?;
    let (files, manifest) = package::assemble(core, rtl, evidence)?;
    destination.replace(&files)?;
    Ok(manifest)
}
