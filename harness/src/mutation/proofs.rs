//! Puts mutants through the jobs of `bluedael prove`: alone, or many behind a free select.

use serde::{Deserialize, Serialize};

use super::memo::{Memo, read};
use super::mutants::{Mutant, Netlist, SELECT, SELECT_WIDTH};
use super::sweep;
use crate::catalogue::Core;
use crate::output::Scratch;
use crate::prove::{self, Job, Subject, Verdict};
use crate::{Result, assets, cache, failed, refused};

/// What one job says of some Verilog.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Pass,
    Fail {
        properties: Vec<String>,
        /// Only the induction failed, so the solver's first state may be unreachable.
        induction: bool,
        /// The value of [`SELECT`] in the waveform.
        selected: Option<usize>,
    },
    /// A timeout or an error, which shows nothing.
    None(String),
}

pub struct Proofs<'a> {
    netlist: &'a Netlist<'a>,
    memo: &'a Memo,
    /// On the control, the cheap ones first.
    pub jobs: Vec<Job>,
    withheld: Vec<Job>,
}

impl<'a> Proofs<'a> {
    /// Leaves out the jobs whose names contain one of `without`.
    pub fn plan(
        core: &Core,
        netlist: &'a Netlist,
        without: &[String],
        memo: &'a Memo,
    ) -> Result<Self> {
        let mut jobs = prove::plan(core, &netlist.unmutated()?)?;
        jobs.retain(|job| {
            use Subject::{Engine, Peripheral, Secrecy, Unit};
            matches!(job.subject, Engine | Peripheral | Secrecy | Unit)
        });
        jobs.sort_by_key(|job| (job.subject != Subject::Secrecy, job.name.ends_with("-forgets")));
        if let Some(text) =
            without.iter().find(|text| jobs.iter().all(|job| !job.name.contains(*text)))
        {
            return Err(refused!("no proof's name contains {text:?} for {}", core.name));
        }
        let (withheld, jobs) =
            jobs.into_iter().partition(|job| without.iter().any(|text| job.name.contains(text)));
        Ok(Self { netlist, memo, jobs, withheld })
    }

    /// Whether no job that reads a mutant's file is withheld.
    pub fn are_complete_for(&self, mutant: &Mutant) -> bool {
        !self.withheld.iter().any(|job| job.rtl.contains_key(&mutant.file()))
    }

    /// The jobs that read a mutant's file.
    pub fn reading(&self, mutant: &Mutant) -> impl Iterator<Item = &Job> {
        let file = mutant.file();
        self.jobs.iter().filter(move |job| job.rtl.contains_key(&file))
    }

    pub fn alone(&self, job: &Job, mutant: &Mutant) -> Result<Answer> {
        let job = self.mutated(job, mutant)?;
        let answer = self.solve(&job)?;
        if let (Answer::None(_), Some(script)) = (&answer, without_structural_check(&job.script))
            && let failure @ Answer::Fail { .. } = self.solve(&Job { script, ..job })?
        {
            return Ok(failure);
        }
        Ok(answer)
    }

    /// Whether [`alone`](Self::alone) would cost nothing.
    pub fn is_known(&self, job: &Job, mutant: &Mutant) -> Result<bool> {
        self.memo.has(&key(&self.mutated(job, mutant)?)?)
    }

    /// A catch means something only if the same job passes without the mutation.
    pub fn check_control(&self, job: &Job) -> Result<()> {
        match self.solve(job)? {
            Answer::Pass => Ok(()),
            other => Err(failed!("{} does not pass before any mutation: {other:?}", job.name)),
        }
    }

    /// Runs a job once on several mutants, with a select that the solver fixes for the whole run. A
    /// pass is a pass of each, and of the control. A failure is that of the mutant which it selects.
    pub fn together(&self, job: &Job, mutants: &[&Mutant]) -> Result<Answer> {
        let batch = self.batch(job, mutants)?;
        let answer = self.solve(&batch)?;
        let is_settled = |mutant: &&&Mutant| match answer {
            Answer::Pass => true,
            Answer::Fail { selected, .. } => selected == Some(mutant.index),
            Answer::None(_) => false,
        };
        let settled = mutants.iter().filter(is_settled);
        let mut keys: Vec<_> =
            settled.map(|mutant| key(&self.mutated(job, mutant)?)).collect::<Result<_>>()?;
        if answer == Answer::Pass {
            keys.push(key(job)?);
        }
        for key in &keys {
            self.memo.value(key, || Ok(answer.clone()))?;
        }
        // A resumed run never asks for the batch again, but should still count its time.
        if let Some(first) = keys.first() {
            self.memo.charge(&key(&batch)?, first)?;
        }
        Ok(answer)
    }

    /// The mutants on which a job's induction fails, asked one by one in one session of the solver.
    /// An `audited` sweep also shows that its question has no answer with no mutant selected.
    pub fn sweep(&self, job: &Job, mutants: &[&Mutant], audited: bool) -> Result<sweep::Failures> {
        let batch = self.batch(job, mutants)?;
        let indices = mutants.iter().map(|mutant| mutant.index).chain(audited.then_some(0));
        let failures = self.memo.value(&cache::key([key(&batch)?, sweep::script()?]), || {
            sweep::run(&batch, &indices.collect::<Vec<_>>())
        })?;
        match failures.get(&0) {
            Some(names) => Err(failed!("{} fails before any mutation: {names:?}", job.name)),
            None => Ok(failures),
        }
    }

    /// A job with mutants behind a free constant in its top module.
    fn batch(&self, job: &Job, mutants: &[&Mutant]) -> Result<Job> {
        let mut batch = job.clone();
        let wire = format!("wire [{}:0] {SELECT}", SELECT_WIDTH - 1);
        for (file, text) in self.netlist.behind_a_wire(mutants)?.files {
            if mutants.iter().any(|mutant| mutant.file() == file) {
                let driven = text.replace(&format!("{wire};"), &format!("{wire} = top.{SELECT};"));
                if driven == text {
                    return Err(failed!("Yosys wrote {file} without {SELECT}"));
                }
                batch.rtl.insert(file, driven);
            }
        }
        let top = batch.script.find("\nmodule top ");
        let end = top.and_then(|top| Some(top + batch.script[top..].find("\nendmodule")?));
        let end = end.ok_or_else(|| failed!("the job {} has no top module", job.name))?;
        let choice = format!("\n  {wire};\n  free #({SELECT_WIDTH}, 1) mutant_choice ({SELECT});");
        batch.script.insert_str(end, &choice);
        Ok(batch)
    }

    /// A job depends on a module's text, and otherwise only on its ports, registers and instances.
    fn mutated(&self, job: &Job, mutant: &Mutant) -> Result<Job> {
        let mut job = job.clone();
        job.rtl.insert(mutant.file(), self.netlist.alone(mutant)?);
        Ok(job)
    }

    fn solve(&self, job: &Job) -> Result<Answer> {
        let key = key(job)?;
        let answer = self.memo.value(&key, || {
            let failures = Scratch::new()?;
            let options = prove::Options {
                jobs: 1,
                failures: failures.path().into(),
                quiet: true,
                ..prove::Options::default()
            };
            let outcome = prove::run(std::slice::from_ref(job), &options)?.remove(0);
            Ok(match outcome.verdict {
                Verdict::Pass => Answer::Pass,
                Verdict::Counterexample | Verdict::Induction if !outcome.failed.is_empty() => {
                    let name = |line: &String| line.trim_start_matches("property: ").to_owned();
                    let waveform = outcome.waveform.as_deref().map(read).transpose()?;
                    Answer::Fail {
                        properties: outcome.failed.iter().map(name).collect(),
                        induction: outcome.verdict == Verdict::Induction,
                        selected: waveform.as_deref().and_then(selected),
                    }
                }
                verdict => Answer::None(format!("{verdict} {}", outcome.failed.join(" "))),
            })
        })?;
        if matches!(answer, Answer::None(_)) {
            self.memo.forget(&key)?;
        }
        Ok(answer)
    }
}

/// Stands for every byte that a job reads.
fn key(job: &Job) -> Result<String> {
    let mut parts = vec![job.script.clone()];
    parts.extend(job.rtl.values().cloned());
    for path in &job.sources {
        parts.push(assets::text(&format!("formal/{path}"))?);
    }
    Ok(cache::key(parts))
}

/// A unit's job stops before the solver if a register no longer moves just when it is enabled. That
/// fails the proof, but shows no wrong value, so the solver is asked all the same.
fn without_structural_check(script: &str) -> Option<String> {
    let (before, rest) = script.split_once("design -push-copy\n")?;
    Some(format!("{before}{}", rest.split_once("design -pop\n")?.1))
}

fn selected(vcd: &str) -> Option<usize> {
    let declaration = vcd.lines().find(|line| line.ends_with(&format!(" {SELECT} $end")))?;
    let code = format!(" {}", declaration.split(' ').nth(3)?);
    let bits = vcd.lines().find_map(|line| line.strip_prefix('b')?.strip_suffix(&code))?;
    usize::from_str_radix(bits, 2).ok()
}
