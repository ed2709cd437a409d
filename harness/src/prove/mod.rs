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
mod witness;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use minijinja::context;
pub use run::{Options, Outcome, Solver, Verdict, run};
use serde::Serialize;
pub use witness::find_real_traces;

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

/// Each proof has a witness: a job on the same design, checkers and assumptions, which reaches the
/// situations that its properties speak of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    Proof,
    Witness,
}

impl Purpose {
    /// A job for everything that a core rests on, for this Verilog.
    pub fn plan(self, core: &Core, rtl: &Rtl) -> Result<Vec<Job>> {
        plan::Planner::new(core.top(), &rtl.files, self)?.core(core)
    }

    /// A job for each unit of the library in `rtl/units`.
    pub fn plan_units(self) -> Result<Vec<Job>> {
        let mut files = Design::Units.committed()?;
        files.remove(RECORD);
        plan::Planner::new("bluedael_units".into(), &files, self)?.units()
    }

    /// A miter for each size and direction that both engines have, and their units and lemmas.
    pub fn plan_equivalence(self, cores: [&Core; 2]) -> Result<Vec<Job>> {
        equivalence::jobs(cores, self)
    }
}

/// One run of SymbiYosys.
#[derive(Clone, Debug, Serialize)]
pub struct Job {
    /// Fit to be a file's name.
    pub name: String,
    /// What it proves, as a clause.
    pub statement: String,
    pub subject: Subject,
    pub purpose: Purpose,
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
    Purpose::Proof.plan(core, rtl)
}

/// The proofs of the library of units in `rtl/units`.
pub fn plan_units() -> Result<Vec<Job>> {
    Purpose::Proof.plan_units()
}

/// The proofs that two engines are equivalent.
pub fn plan_equivalence(cores: [&Core; 2]) -> Result<Vec<Job>> {
    Purpose::Proof.plan_equivalence(cores)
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
