//! The proofs: planned from the Verilog, written as SymbiYosys jobs, and run.

mod designs;
mod equivalence;
mod library;
mod netlist;
mod plan;
mod run;
mod secrecy;
mod template;
mod units;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use equivalence::plan_equivalence;
use minijinja::context;
pub use run::{Options, Outcome, Solver, Verdict, run};
use serde::Serialize;

use crate::bluespec::{Design, RECORD};
use crate::catalogue::Core;
use crate::rtl::Rtl;
use crate::{Result, assets, output};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    Engine,
    Peripheral,
    /// Constant time or Zeroize.
    Secrecy,
    Equivalence,
    Unit,
    Lemma,
}

/// One run of SymbiYosys.
#[derive(Clone, Debug, Serialize)]
pub struct Job {
    /// Fit to be a file's name.
    pub name: String,
    /// What it proves, as a clause.
    pub statement: String,
    pub subject: Subject,
    /// The properties that its checkers state, without the glue's invariants.
    pub properties: Vec<String>,
    /// The `.sby` file.
    #[serde(skip)]
    pub script: String,
    /// The files of `formal/` that it reads.
    #[serde(skip)]
    pub sources: Vec<String>,
    /// The Verilog that it reads, by file name.
    #[serde(skip)]
    pub rtl: BTreeMap<String, String>,
    /// Equal for jobs that pose the same problem.
    #[serde(skip)]
    pub fingerprint: String,
}

/// Every proof that a core rests on, for this Verilog.
pub fn plan(core: &Core, rtl: &Rtl) -> Result<Vec<Job>> {
    plan::Planner::new(core.top(), &rtl.files)?.core(core)
}

/// The proofs of the library of units in `rtl/units`.
pub fn plan_units() -> Result<Vec<Job>> {
    let mut files = Design::Units.committed()?;
    files.remove(RECORD);
    plan::Planner::new("bluedael_units".into(), &files)?.units()
}

/// Writes each job's `.sby` file and formal sources into a folder, the same bytes every time. They
/// run from there, and expect the Verilog in `../rtl`.
pub fn write(jobs: &[Job], folder: &Path) -> Result<()> {
    for job in jobs {
        output::write(folder.join(format!("{}.sby", job.name)), &job.script)?;
        for path in &job.sources {
            output::write(folder.join(path), assets::bytes(&format!("formal/{path}"))?)?;
        }
    }
    Ok(())
}

/// Writes all that one job reads into `folder/formal` and `folder/rtl`. Returns its `.sby` file.
pub fn write_alone(job: &Job, folder: &Path) -> Result<PathBuf> {
    for (name, text) in &job.rtl {
        output::write(folder.join("rtl").join(name), text)?;
    }
    write(std::slice::from_ref(job), &folder.join("formal"))?;
    Ok(folder.join(format!("formal/{}.sby", job.name)))
}

/// Outcomes as JUnit XML, in a suite for each name.
pub fn junit(suites: &[(&str, &[Outcome])]) -> Result<String> {
    template::render("junit.xml", context! { suites })
}
