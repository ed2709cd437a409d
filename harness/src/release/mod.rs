//! What each release shipped, from the records in `releases/`.
//!
//! The planner and the delivery's templates read their files through an [`Edition`], so the code
//! that makes today's deliveries also remakes an earlier release's, byte for byte. In return, that
//! code may only add to the values that it hands to a template.

mod insides;
mod record;

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub(crate) use insides::Insides;
pub(crate) use record::{Record, Shipped};

use crate::catalogue::{self, Core};
use crate::{Result, assets, refused};

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// This command's own files, or those of an earlier release.
#[derive(Clone, Copy)]
pub(crate) enum Edition {
    Today,
    Released(&'static Record),
}

/// Every recorded release, the newest first.
pub(crate) fn records() -> Result<&'static [Record]> {
    static RECORDS: LazyLock<Result<Vec<Record>>> = LazyLock::new(record::load);
    RECORDS.as_deref().map_err(Clone::clone)
}

impl Edition {
    /// Those that call themselves `version`, the newest first.
    pub fn of_version(version: &str) -> Result<Vec<Self>> {
        let released = records()?.iter().rev().map(Self::Released).chain([Self::Today]).rev();
        Ok(released.filter(|edition| edition.version() == version).collect())
    }

    /// The one whose proofs suit some Verilog: today's, unless the core's insides have changed and
    /// the Verilog is more like what an earlier release wrote.
    pub fn fitting(core: &Core, verilog: &BTreeMap<String, String>) -> Result<Self> {
        let mut candidates = Vec::new();
        for record in records()? {
            if !record.has_todays_insides(core)? {
                let own = record.kin(core).map(|kin| (Self::Released(record), kin.insides.clone()));
                candidates.extend(own);
            }
        }
        if candidates.is_empty() {
            return Ok(Self::Today);
        }
        for kin in catalogue::all()?.iter().filter(|other| record::is_kin(core, other)) {
            candidates.insert(0, (Self::Today, Insides::of_shipped(&kin.name)?));
        }
        let given = Insides::of(verilog.values());
        let nearest = candidates.into_iter().min_by_key(|(_, own)| own.distance(&given));
        Ok(nearest.map_or(Self::Today, |(edition, _)| edition))
    }

    /// Whether it took a design's ports and registers from the Verilog's outline.
    pub fn is_outlined(self) -> bool {
        self.record().is_some_and(|record| record.outlined)
    }

    pub fn record(self) -> Option<&'static Record> {
        match self {
            Self::Today => None,
            Self::Released(record) => Some(record),
        }
    }

    pub fn version(self) -> &'static str {
        self.record().map_or(VERSION, |record| &record.version)
    }

    /// A file by its path from the project's root.
    pub fn text(self, path: &str) -> Result<String> {
        match self {
            Self::Today => assets::text(path),
            Self::Released(record) => (record.files.get(path).cloned())
                .ok_or_else(|| refused!("release {} has no file {path}", record.version)),
        }
    }

    /// The sorted paths of the files at any depth under a folder.
    pub fn list(self, folder: &str) -> Result<Vec<String>> {
        let Self::Released(record) = self else { return assets::list(folder) };
        let folder = format!("{folder}/");
        Ok(record.files.keys().filter(|path| path.starts_with(&folder)).cloned().collect())
    }

    /// A core of the catalogue, as this edition described it.
    pub fn core(self, name: &str) -> Result<&'static Core> {
        match self {
            Self::Today => catalogue::find(name),
            Self::Released(record) => (record.shipped(name).map(|shipped| &shipped.entry))
                .ok_or_else(|| refused!("release {} has no core called {name:?}", record.version)),
        }
    }

    /// Likewise. A generated core follows from its configuration in every edition.
    pub fn own(self, core: &Core) -> Result<&Core> {
        match (self, core.configuration) {
            (Self::Released(_), None) => self.core(&core.name),
            _ => Ok(core),
        }
    }
}
