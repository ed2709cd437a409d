//! What tests share: saying that one is skipped, and choosing the cores to try.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, thread};

use crate::catalogue::{self, Core, Entry};
use crate::{Result, assets, parallel, tools};

fn is_set(variable: &str) -> bool {
    env::var(variable).is_ok_and(|value| !value.is_empty() && value != "0")
}

/// Says that the running test is skipped, or fails it under `STRICT=1`.
pub fn skip(reason: impl Display) {
    assert!(!is_set("STRICT"), "STRICT=1 allows no skipped test: {reason}");
    // Written directly, because the test runner hides what a passing test prints.
    let test = thread::current().name().unwrap_or("test").to_owned();
    let _ = writeln!(io::stderr(), "SKIPPED {test}: {reason}");
}

/// Whether a tool is installed. If not, the test is skipped and should return.
pub fn have(tool: &str) -> bool {
    tools::find(tool).map_err(skip).is_ok()
}

/// The checkout under test.
pub fn root() -> PathBuf {
    assets::root().unwrap_or(env!("CARGO_MANIFEST_DIR").into())
}

/// A file or folder of public test data, such as `vectors/cavp`, in `$BLUEDAEL_SHARED` or else in
/// `shared` beside the checkout. If it is absent, the test is skipped and should return.
pub fn shared(path: &str) -> Option<PathBuf> {
    let folder =
        env::var_os("BLUEDAEL_SHARED").map_or_else(|| root().join("../shared"), PathBuf::from);
    let path = folder.join(path);
    if !path.exists() {
        skip(format_args!("{} is absent", path.display()));
        return None;
    }
    Some(path)
}

/// The cores named in `$CORES`, between commas or spaces; or else all, unlisted ones included.
pub fn cores() -> Vec<&'static Core> {
    let chosen = env::var("CORES").unwrap_or_default();
    let names = chosen.split([',', ' ']).filter(|name| !name.is_empty());
    let cores = match names.map(catalogue::find).collect::<Result<Vec<_>>>() {
        Ok(cores) if cores.is_empty() => catalogue::all().map(|all| all.iter().collect()),
        named => named,
    };
    cores.unwrap_or_else(|error| panic!("{error}"))
}

/// Whether a core has a feature, as `catalogue/interfaces` spells them.
#[doc(hidden)]
pub fn has(core: &Core, feature: &str) -> bool {
    let feature = toml::Value::from(feature).try_into().unwrap_or_else(|error| panic!("{error}"));
    core.features().unwrap_or_else(|error| panic!("{error}")).contains(&feature)
}

/// Whether `$CORES` leaves some core out.
fn is_narrowed() -> bool {
    let chosen = cores();
    let is_chosen = |core: &Core| chosen.iter().any(|one| one.name == core.name);
    !catalogue::all().is_ok_and(|all| all.iter().all(is_chosen))
}

/// How much of the catalogue a slow test tries. `$CORES` or `EVERY_CORE=1` overrides it.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Reach {
    Every,
    /// All but those whose entries say `sampled = false`: for a test that builds a simulation.
    Sampled,
    /// The first of each generator: for a test that runs bsc.
    Generators,
}

/// Those of [`cores`] that a test `applies` to. There must be one, unless `$CORES` has narrowed them.
#[doc(hidden)]
pub fn matching(reach: Reach, applies: impl Fn(&Core) -> bool) -> Vec<&'static Core> {
    let mut chosen: Vec<_> = cores().into_iter().filter(|core| applies(core)).collect();
    if is_narrowed() {
        return chosen;
    }
    let mut generators = BTreeSet::new();
    chosen.retain(|core| match reach {
        _ if is_set("EVERY_CORE") => true,
        Reach::Every => true,
        Reach::Sampled => Entry::of(core).ok().flatten().is_none_or(|entry| entry.sampled),
        Reach::Generators => generators.insert(&core.generator),
    });
    assert!(!chosen.is_empty(), "this test applies to no core");
    chosen
}

/// Checks each of [`cores`] that `applies` to, then fails with every error, under its core's name.
/// It also fails if there is none, unless `$CORES` has narrowed them.
pub fn each_core(
    applies: impl Fn(&Core) -> bool,
    check: impl Fn(&'static Core) -> Result<()> + Sync,
) {
    each_within(Reach::Every, applies, check);
}

/// As [`each_core`], for a slow test.
#[doc(hidden)]
pub fn each_within(
    reach: Reach,
    applies: impl Fn(&Core) -> bool,
    check: impl Fn(&'static Core) -> Result<()> + Sync,
) {
    let cores = matching(reach, applies);
    let error = |core: &&'static Core| Some(check(core).err()?.within(&core.name).to_string());
    let errors: Vec<_> =
        parallel::map(parallel::default_jobs(), &cores, error).into_iter().flatten().collect();
    assert!(errors.is_empty(), "\n{}", errors.join("\n\n"));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_that_applies_to_no_core_fails_unless_narrowed() {
        let passes = std::panic::catch_unwind(|| each_core(|_| false, |_| Ok(()))).is_ok();
        assert_eq!(passes, is_narrowed());
    }

    #[test]
    fn no_reach_loses_a_generator() {
        let generators = |reach| -> BTreeSet<_> {
            matching(reach, |_| true).into_iter().map(|core| &core.generator).collect()
        };
        assert_eq!(generators(Reach::Sampled), generators(Reach::Every));
        assert_eq!(generators(Reach::Generators), generators(Reach::Every));
    }
}
