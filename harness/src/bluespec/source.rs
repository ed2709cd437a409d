//! A core's Bluespec and its Verilog, whether it is in the catalogue or generated.

use minijinja::context;

use super::{Design, Packages, RECORD};
use crate::catalogue::Core;
use crate::rtl::Rtl;
use crate::{Result, progress, template};

/// The project's packages and, for a generated core, its own.
pub fn packages(core: &Core) -> Result<Packages> {
    let packages = Packages::of_project()?;
    let Some(configuration) = core.configuration else {
        return Ok(packages);
    };
    let values = context! { package => core.bsv, core, chosen => configuration };
    Ok(packages.with(&core.bsv, template::render("generate/Generated.bsv", values)?))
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
