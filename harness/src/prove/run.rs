//! Runs one job under SymbiYosys, and says what became of it.

use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::{Job, Purpose, Subject, Task, facts, witness};
use crate::output::{self, Scratch};
use crate::{Context, Result, elaborate, parallel, process, tools};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Solver {
    Boolector,
    Bitwuzla,
    /// Too slow for most engines
    Yices,
}

impl Solver {
    fn name(self) -> &'static str {
        match self {
            Self::Boolector => "boolector",
            Self::Bitwuzla => "bitwuzla",
            Self::Yices => "yices",
        }
    }

    pub(super) fn command(self) -> &'static str {
        if self == Self::Yices { "yices-smt2" } else { self.name() }
    }
}

#[derive(Clone)]
pub struct Options {
    pub jobs: usize,
    pub solver: Solver,
    /// For each job.
    pub timeout: Duration,
    /// Where a failed job leaves its waveform and log.
    pub failures: PathBuf,
    /// Start no more jobs once one has failed.
    pub fail_fast: bool,
    /// Print no line as each job ends.
    pub quiet: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            jobs: parallel::default_jobs(),
            solver: Solver::Boolector,
            timeout: process::minutes(30),
            failures: "bluedael-failures".into(),
            fail_fast: false,
            quiet: false,
        }
    }
}

/// Only `Pass` is a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    /// A property fails on a trace from reset, or on some input of a unit.
    Counterexample,
    /// A property fails one step from a state that meets all of them, but may not be reachable.
    Induction,
    /// A witness does not reach what a property speaks of, or breaks an assumption on the way.
    Vacuous,
    Timeout,
    /// The tools rejected the job, for instance because a register that it names is gone.
    Error,
    /// Not started, because another job had failed.
    NotRun,
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pass => "PASS",
            Self::Counterexample => "FAIL (a real trace from reset)",
            Self::Induction => "FAIL (the induction does not close)",
            Self::Vacuous => "FAIL (no witness)",
            Self::Timeout => "FAIL (out of time)",
            Self::Error => "FAIL (the tools rejected the job)",
            Self::NotRun => "not run",
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    pub name: String,
    pub statement: String,
    pub verdict: Verdict,
    pub seconds: f64,
    /// The processor time of its tools, as SymbiYosys counts it.
    pub cpu_seconds: u64,
    /// The properties that failed, or the tools' complaints.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failed: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waveform: Option<PathBuf>,
    #[serde(skip)]
    pub log: String,
}

impl Outcome {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    /// A line for each thing that failed, and one for the waveform.
    pub(super) fn write_details(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.failed.iter().try_for_each(|property| write!(f, "\n  {property}"))?;
        self.waveform.iter().try_for_each(|path| write!(f, "\n  waveform: {}", path.display()))
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}, {:.0} s", self.name, self.verdict, self.seconds)?;
        self.write_details(f)
    }
}

impl Job {
    fn is_simulated(&self) -> bool {
        self.purpose == Purpose::Witness
            && matches!(self.subject, Subject::Engine | Subject::Peripheral | Subject::Equivalence)
    }

    pub(super) fn outcome(&self, verdict: Verdict) -> Outcome {
        let (name, statement) = (self.name.clone(), self.statement.clone());
        Outcome {
            name,
            statement,
            verdict,
            seconds: 0.0,
            cpu_seconds: 0,
            failed: Vec::new(),
            waveform: None,
            log: String::new(),
        }
    }
}

pub(super) fn solve(task: &Task, options: &Options) -> Result<Outcome> {
    let scratch = Scratch::new()?;
    let formal = scratch.path().join("formal");
    let mut task = task.clone();
    for setting in ["\nsmtbmc", "\naigsmt"] {
        let [usual, chosen] = [Solver::Boolector, options.solver].map(Solver::name);
        let (usual, chosen) = (format!("{setting} {usual}"), format!("{setting} {chosen}"));
        task.job.script = task.job.script.replacen(&usual, &chosen, 1);
    }
    task.write_alone(scratch.path())?;
    let job = &task.job;

    let mut sby = tools::command("sby")?;
    sby.args(["-d", "work", &format!("{}.sby", job.name)]).current_dir(&formal);
    let finished = process::capture(&mut sby, options.timeout)?;
    let work = formal.join("work");
    let read = |path: &str| fs::read_to_string(work.join(path)).unwrap_or_default();
    let status = read("status");
    let verdict = match status.split_whitespace().next() {
        _ if finished.status.is_none() => Verdict::Timeout,
        Some("PASS") if finished.success() => Verdict::Pass,
        Some("FAIL") if job.purpose == Purpose::Witness => Verdict::Vacuous,
        // The Zeroize proof starts from any state, reachable or not.
        Some("FAIL") if job.subject == Subject::Secrecy => Verdict::Induction,
        Some("FAIL") => Verdict::Counterexample,
        // A unit or a lemma has no state that its inputs cannot reach.
        Some("UNKNOWN") if matches!(job.subject, Subject::Unit | Subject::Lemma) => {
            Verdict::Counterexample
        }
        Some("UNKNOWN") => Verdict::Induction,
        _ => Verdict::Error,
    };
    let log = finished.stdout.lines().filter(|line| !line.contains("Value for anyconst"));
    let log = log.map(|line| format!("{line}\n")).collect::<String>() + &finished.stderr;
    let seconds = finished.elapsed.as_secs_f64();
    let cpu_seconds = status.split_whitespace().nth(2).and_then(|time| time.parse().ok());
    let cpu_seconds = cpu_seconds.unwrap_or_default();
    let mut outcome = Outcome { seconds, cpu_seconds, log, ..job.outcome(verdict) };
    if verdict == Verdict::Error {
        outcome.log += &read("model/design.log");
        let complaints =
            outcome.log.lines().filter(|line| line.contains("error: ") || line.contains("ERROR: "));
        outcome.failed = match elaborate::missing_names(&outcome.log) {
            Some(sentence) => vec![sentence],
            None => complaints.take(12).map(str::to_owned).collect(),
        };
    } else if verdict == Verdict::Pass && job.is_simulated() {
        (outcome.verdict, outcome.failed) =
            witness::judge(&read("witnesses.txt"), &read("run.json"))?;
    } else {
        outcome.failed = outcome.log.lines().filter_map(failed_property).collect();
    }
    if outcome.passed() {
        outcome.failed = facts::forgeries(job, &work)?;
        outcome.verdict = if outcome.failed.is_empty() { Verdict::Pass } else { Verdict::Error };
    }
    if !outcome.passed() {
        keep_evidence(&mut outcome, &work, &options.failures)?;
    }
    Ok(outcome)
}

fn failed_property(line: &str) -> Option<String> {
    if let Some((_, name)) = line.split_once("Unreached cover statement at top: ") {
        return Some(witness::unreached(name.split_whitespace().next()?));
    }
    let name = line.split_once("Assert failed in top: ")?.1.split_whitespace().next()?;
    Some(format!("property: {}", name.trim_end_matches(".claimed")))
}

fn keep_evidence(outcome: &mut Outcome, work: &Path, folder: &Path) -> Result<()> {
    output::write(folder.join(format!("{}.log", outcome.name)), &outcome.log)?;
    let traces = ["engine_0/trace.vcd", "engine_0/trace_induct.vcd", "run.vcd"];
    let traces = traces.map(|name| work.join(name));
    if let Some(trace) = traces.iter().find(|path| path.exists()) {
        let kept = folder.join(format!("{}.vcd", outcome.name));
        output::write(&kept, fs::read(trace).cannot("read", trace)?)?;
        outcome.waveform = Some(kept);
    }
    Ok(())
}
