//! `manifest.json`: what a delivery holds, where it came from, and what was found.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::catalogue::Configuration;
use crate::catalogue::{self, Core};
use crate::measure::Figures;
use crate::prove::{Job, Outcome, Task, Verdict};
use crate::timing::SchemeCycles;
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

    pub(super) fn passed(job: &Job) -> Self {
        let Job { name, statement, properties, .. } = job.clone();
        Self { name, statement, properties, status: Verdict::Pass.to_string() }
    }

    /// Of tasks that have all passed: the proofs that have a script, and the other checks.
    pub(super) fn of_passed(tasks: &[Task]) -> (Vec<Self>, Vec<Self>) {
        let those = |scripted| {
            let tasks = tasks.iter().filter(|task| task.is_scripted_proof() == scripted);
            tasks.map(|task| Self::passed(&task.job)).collect()
        };
        (those(true), those(false))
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

/// The fields of `manifest.json` that [`Manifest`] lacks, and so may an older delivery.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Additions {
    /// `modes`: the words that `--mode` takes for the core.
    pub modes: Option<Vec<String>>,
    /// `results.checks`: what passed and has no script in `formal/`.
    pub checks: Vec<Proof>,
    /// Further fields of `results.figures`.
    pub cycles: SchemeCycles,
}

impl Additions {
    pub fn new(core: &Core, checks: Vec<Proof>, cycles: SchemeCycles) -> Self {
        let modes = core.mode_words().into_iter().map(str::to_owned);
        Self { modes: Some(modes.collect()), checks, cycles }
    }

    fn read(json: &Value) -> serde_json::Result<Self> {
        Ok(Self {
            modes: Option::deserialize(&json["modes"])?,
            checks: Option::deserialize(&json["results"]["checks"])?.unwrap_or_default(),
            cycles: Option::deserialize(&json["results"]["figures"])?.unwrap_or_default(),
        })
    }
}

pub(super) fn read_whole(folder: &Path) -> Result<(Manifest, Additions)> {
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
    let additions = Additions::read(&json).cannot("read", &path)?;
    let manifest: Manifest = serde_json::from_value(json).cannot("read", &path)?;
    let is_inside =
        |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    match manifest.files.keys().find(|name| !is_inside(name)) {
        Some(name) => {
            Err(refused!("{} lists {name:?}, which is outside the folder", path.display()))
        }
        None => Ok((manifest, additions)),
    }
}

pub(super) fn text(manifest: &Manifest, additions: &Additions) -> String {
    let mut whole = json!(manifest);
    whole["modes"] = json!(additions.modes);
    whole["results"]["checks"] = json!(additions.checks);
    for (name, figures) in json!(additions.cycles).as_object().into_iter().flatten() {
        whole["results"]["figures"][name] = figures.clone();
    }
    format!("{whole:#}\n")
}

impl Manifest {
    /// Refuses a folder that is not a delivery, or whose manifest names a path outside it.
    pub fn read(folder: &Path) -> Result<Self> {
        read_whole(folder).map(|(manifest, _)| manifest)
    }

    /// What the Verilog is held to: the catalogue's entry, or the one that the configuration implies.
    pub fn entry(&self) -> Result<&'static Core> {
        match self.configuration {
            Some(chosen) => chosen.delivered_core(&self.core).map_err(|error| error.within(FILE)),
            None => catalogue::find(&self.core),
        }
    }

    pub fn lists(&self, path: &str) -> bool {
        path == FILE || self.files.contains_key(path)
    }
}
