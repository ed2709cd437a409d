//! Reads a simulated witness run, and uses such runs to tell a real bug from a failed induction.

use serde::Deserialize;

use super::{Options, Outcome, Subject, Task, Verdict, run};
use crate::output::{self, Scratch};
use crate::{Context, Result, progress};

/// What Yosys's `sim -summary` writes: each cover reached, and each check that failed.
#[derive(Deserialize)]
struct Summary {
    assertions: Vec<Event>,
}

#[derive(Deserialize)]
struct Event {
    step: u64,
    #[serde(rename = "type")]
    kind: String,
    path: Vec<String>,
}

impl Event {
    fn name(&self) -> String {
        self.path.join(".").replace('\\', "")
    }

    /// Whether it is a checker's property. The rest are invariants, which describe one design.
    fn is_promise(&self) -> bool {
        let name = self.name();
        let within = |instance| name.split('.').any(|part| part == instance);
        !within("glue") || ["check", "pins", "apb"].into_iter().any(within)
    }
}

pub fn unreached(witness: &str) -> String {
    format!("not reached: {}", witness.trim_end_matches(".witnessed"))
}

/// The verdict on a run, with its reasons. `witnesses` is Yosys's list of the run's covers.
pub fn judge(witnesses: &str, summary: &str) -> Result<(Verdict, Vec<String>)> {
    let events = serde_json::from_str::<Summary>(summary).context("the witness run")?.assertions;
    let of_kind = |kind| events.iter().filter(move |event| event.kind == kind);
    let earliest = |events: Vec<&Event>, what| {
        let first = events.iter().filter(|event| event.step == events[0].step);
        first
            .map(|event| format!("{what}: {}", event.name().trim_end_matches(".claimed")))
            .collect()
    };

    // Once an assumption is broken, the run shows nothing more.
    let broken: Vec<_> = of_kind("$assume").collect();
    let is_legal = |event: &&Event| broken.first().is_none_or(|first| event.step < first.step);
    let (promises, invariants): (Vec<_>, Vec<_>) =
        of_kind("$assert").filter(is_legal).partition(|event| event.is_promise());
    if !promises.is_empty() {
        return Ok((Verdict::Counterexample, earliest(promises, "property")));
    } else if !invariants.is_empty() {
        return Ok((Verdict::Induction, earliest(invariants, "property")));
    } else if !broken.is_empty() {
        return Ok((Verdict::Vacuous, earliest(broken, "broken assumption")));
    }

    let wanted: Vec<_> = witnesses.lines().filter_map(|line| line.strip_prefix("top/")).collect();
    let missed = wanted.iter().filter(|name| of_kind("$cover").all(|event| event.name() != **name));
    let missed: Vec<_> = missed.map(|name| unreached(name)).collect();
    let passed = !wanted.is_empty() && missed.is_empty();
    Ok((if passed { Verdict::Pass } else { Verdict::Vacuous }, missed))
}

/// Runs the witness of each proof whose induction did not close. If a checker's property fails on
/// that run from reset, it becomes the proof's outcome, with its waveform.
pub(crate) fn look_from_reset<'a>(
    outcomes: impl IntoIterator<Item = &'a mut Outcome>,
    witnesses: &[Task],
    options: &Options,
) -> Result<()> {
    let scratch = Scratch::new()?;
    let quietly = Options { failures: scratch.path().into(), ..options.clone() };
    for outcome in outcomes.into_iter().filter(|outcome| outcome.verdict == Verdict::Induction) {
        let name = format!("{}-witness", outcome.name);
        let is_own = |Task { job, .. }: &&Task| job.name == name && job.subject != Subject::Secrecy;
        let Some(witness) = witnesses.iter().find(is_own) else { continue };
        let tried = run::solve(witness, &quietly)?;
        if let (Verdict::Counterexample, Some(found)) = (tried.verdict, &tried.waveform) {
            let kept = options.failures.join(format!("{}-from-reset.vcd", outcome.name));
            output::write(&kept, std::fs::read(found).cannot("read", found)?)?;
            (outcome.verdict, outcome.failed) = (tried.verdict, tried.failed);
            outcome.waveform = Some(kept);
            if !options.quiet {
                progress::note(format_args!("{}: {}", outcome.name, outcome.verdict));
            }
        }
    }
    Ok(())
}
