//! From `bsv/` to the committed Verilog in `rtl/`.

mod compile;
mod folder;
mod packages;
pub(crate) mod source;
mod tidy;

use std::collections::BTreeMap;

pub use compile::{Target, compile};
pub(crate) use folder::Folder;
pub use packages::Packages;
pub(crate) use source::{original, packages};
pub use tidy::{rename, snake_case};

use crate::Result;
use crate::catalogue::{self, Core};

/// In each folder of `rtl/`: the hashes of its Verilog and of the sources that gave it.
pub const RECORD: &str = "sources.sha256";

/// What one folder of `rtl/` is made from, unless it is a bridge's.
#[derive(Clone, Copy)]
pub enum Design {
    Core(&'static Core),
    /// Every unit of `bsv/units`, whether or not a core uses it.
    Units,
}

impl Design {
    pub fn all() -> Result<Vec<Self>> {
        Ok(catalogue::all()?.iter().map(Self::Core).chain([Self::Units]).collect())
    }

    pub fn find(name: &str) -> Result<Self> {
        if name == Self::Units.name() {
            Ok(Self::Units)
        } else {
            catalogue::find(name).map(Self::Core)
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Core(core) => &core.name,
            Self::Units => "units",
        }
    }

    /// Runs bsc, and returns the design's files by name, [`RECORD`] among them.
    pub fn generate(self, packages: &Packages) -> Result<BTreeMap<String, String>> {
        Folder::from(self).generate(packages)
    }

    /// The committed files by name, [`RECORD`] among them.
    pub fn committed(self) -> Result<BTreeMap<String, String>> {
        Folder::from(self).committed()
    }

    /// Whether the committed Verilog came from today's sources, and is unedited. Needs no bsc.
    pub fn is_current(self, packages: &Packages) -> Result<bool> {
        Folder::from(self).is_current(packages)
    }

    /// The text of each file in `bsv/` that the design is made from, by its path.
    pub fn sources(self, packages: &Packages) -> Result<BTreeMap<String, String>> {
        Folder::from(self).sources(packages)
    }
}
