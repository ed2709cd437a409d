//! A core's Bluespec and its Verilog, whether it is in the catalogue or generated.

use std::collections::BTreeMap;

use minijinja::context;

use super::{Design, Packages, RECORD};
use crate::catalogue::{self, Core, Interface, Recipe, Role};
use crate::rtl::Rtl;
use crate::{Result, progress, template};

/// Where the packages of the catalogue's cores are committed.
const FOLDER: &str = "bsv/cores";

/// The text of a core's package, from its generator's template.
fn package(core: &Core) -> Result<String> {
    let interface = Interface::of(core)?;
    let values = context! {
        core, chosen => Recipe::of(core)?, features => core.features()?,
        generated => core.configuration.is_some(),
        engine => core.engine.as_deref().map(catalogue::find).transpose()?,
        clock => interface.with_role(Role::Clock), reset => interface.with_role(Role::Reset),
    };
    template::render("generate/package.bsv", values)
}

/// The package of each core in the catalogue, by its path.
pub(crate) fn of_catalogue() -> Result<BTreeMap<String, String>> {
    let file = |core: &Core| Ok((format!("{FOLDER}/{}.bsv", core.bsv), package(core)?));
    catalogue::all()?.iter().map(file).collect()
}

/// The project's packages and, for a generated core, its own.
pub fn packages(core: &Core) -> Result<Packages> {
    let packages = Packages::of_project()?;
    Ok(if core.configuration.is_some() {
        packages.with(&core.bsv, package(core)?)
    } else {
        packages
    })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets;

    #[test]
    fn the_committed_packages_are_those_of_the_catalogue() -> Result<()> {
        let wanted = of_catalogue()?;
        for (path, text) in &wanted {
            assert_eq!(assets::text(path).ok().as_ref(), Some(text), "{path}: run `make rtl`");
        }
        for path in assets::list(FOLDER)? {
            assert!(wanted.contains_key(&path), "{path} belongs to no entry of the catalogue");
        }
        Ok(())
    }
}
