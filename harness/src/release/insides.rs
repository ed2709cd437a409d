//! The names by which proofs reach into a core, for telling whether one release's suit another's Verilog.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::{Result, assets, verilog};

/// The names of a design's registers and instances. This only chooses which proofs are tried, so
/// the outline of the Verilog is good enough.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Insides(BTreeSet<String>);

impl Insides {
    pub fn of(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        static CLOCKED: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?-u)(\w+) <= \w+_D_IN").expect("a constant pattern"));
        let mut names = BTreeSet::new();
        for text in texts {
            let text = text.as_ref();
            names.extend(CLOCKED.captures_iter(text).map(|found| found[1].to_owned()));
            let modules = verilog::modules(text).unwrap_or_default().into_iter();
            names.extend(modules.flat_map(|module| module.instances).map(|inner| inner.name));
        }
        Self(names)
    }

    /// Of the Verilog that this command ships for a core.
    pub fn of_shipped(core: &str) -> Result<Self> {
        let paths = assets::list(&format!("rtl/{core}"))?;
        let verilog = paths.iter().filter(|path| path.ends_with(".v"));
        Ok(Self::of(verilog.map(|path| assets::text(path)).collect::<Result<Vec<_>>>()?))
    }

    /// How many names only one of the two has.
    pub fn distance(&self, other: &Self) -> usize {
        self.0.symmetric_difference(&other.0).count()
    }
}
