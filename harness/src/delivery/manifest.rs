//! `manifest.json`: what a delivery holds, where it came from, and what was found.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::catalogue::Configuration;
use crate::catalogue::{self, Core};
use crate::measure::Figures;
use crate::prove::{Job, Outcome};
use crate::{Context, Result, refused, vectors};

pub const FILE: &str = "manifest.json";
pub const FORMAT: &str = "bluedael-delivery";
/// Raised when a field is removed or changes its meaning.
pub const VERSION: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format: String,
    pub version: u64,
    pub core: String,
    pub top: String,
    /// Of a core that `generate` made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub configuration: Option<Configuration>,
    /// The release that made the delivery.
    pub bluedael: String,
    pub source_commit: Option<String>,
    /// Whether the Verilog differs from what that commit ships or generates.
    pub rtl_edited: bool,
    pub tools: BTreeMap<String, String>,
    /// The SHA-256 of every other file, by its path.
    pub files: BTreeMap<String, String>,
    pub results: Results,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    pub proofs: Vec<Proof>,
    pub vectors: Vec<vectors::Report>,
    pub simulations: Vec<Simulation>,
    pub figures: Figures,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    /// `formal/<name>.sby` runs it.
    pub name: String,
    pub statement: String,
    pub properties: Vec<String>,
    pub status: String,
}

impl Proof {
    pub fn new((job, outcome): (&Job, &Outcome)) -> Self {
        let Job { name, statement, properties, .. } = job.clone();
        Self { name, statement, properties, status: outcome.verdict.to_string() }
    }
}

/// One run of the testbench.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Simulation {
    /// `rtl`, or `netlist` for the gates that it was synthesized to.
    pub subject: String,
    pub simulator: String,
    pub cycles: u64,
    pub status: String,
}

impl Manifest {
    /// Refuses a folder that is not a delivery, or whose manifest names a path outside it.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let not_a_delivery = |why: &str| refused!("{} is not a delivery: {why}", folder.display());
        if !path.is_file() {
            return Err(not_a_delivery(&format!("it has no {FILE}")));
        }
        let text = fs::read(&path).cannot("read", &path)?;
        let json: Value = serde_json::from_slice(&text)
            .map_err(|cause| not_a_delivery(&format!("{FILE}: {cause}")))?;
        if json["format"] != FORMAT {
            return Err(not_a_delivery(&format!("its {FILE} is not Bluedael's")));
        }
        if json["version"] != VERSION {
            return Err(refused!(
                "{} has version {}, and this release reads version {VERSION}",
                path.display(),
                json["version"]
            ));
        }
        let manifest: Self = serde_json::from_value(json).cannot("read", &path)?;
        let is_inside = |name: &str| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        match manifest.files.keys().find(|name| !is_inside(name)) {
            Some(name) => {
                Err(refused!("{} lists {name:?}, which is outside the folder", path.display()))
            }
            None => Ok(manifest),
        }
    }

    /// What the Verilog is held to: the catalogue's entry, or the one that the configuration implies.
    pub fn entry(&self) -> Result<&'static Core> {
        match self.configuration {
            Some(chosen) => chosen.core(&self.core).map_err(|error| error.within(FILE)),
            None => catalogue::find(&self.core),
        }
    }

    pub fn lists(&self, path: &str) -> bool {
        path == FILE || self.files.contains_key(path)
    }
}
