//! Decides each mutant's fate, by the cheapest steps that can.

use std::collections::BTreeMap;

use super::miter::{Compare, Miter};
use super::mutants::{Mutant, Region};
use super::proofs::{Answer, Proofs};
use super::report::{Fate, Finding, Harmless};
use super::simulation::{Simulation, Symptoms};
use crate::catalogue::{Bus, Core};
use crate::prove::{Job, Subject};
use crate::{Result, failed, parallel, progress};

/// In a sweep of at least this many mutants, one in this many must also fail alone.
const SAMPLED_ONE_IN: usize = 20;

pub struct Judge<'a> {
    pub core: &'a Core,
    pub simulation: &'a Simulation<'a>,
    pub miter: &'a Miter<'a>,
    pub proofs: &'a Proofs<'a>,
    /// No sweeps, and no mutants together.
    pub alone: bool,
}

/// A mutant on its way through the steps.
struct Trial {
    mutant: Mutant,
    symptoms: Symptoms,
    fate: Option<Fate>,
    /// The jobs that gave no answer, and why.
    unanswered: Vec<String>,
}

impl Judge<'_> {
    pub fn all(&self, mutants: &[Mutant], threads: usize) -> Result<Vec<Finding>> {
        let symptoms = self.each("simulating", threads, mutants, |mutant| {
            Ok((mutant.clone(), self.simulation.symptoms(mutant)?))
        })?;
        let swept =
            parallel::try_map(threads, &self.proofs.jobs, |job| self.sweep(job, &symptoms))?;
        let swept: BTreeMap<_, _> = swept.into_iter().flatten().collect();
        let mut trials = self.each("judging", threads, &symptoms, |(mutant, symptoms)| {
            let (mutant, symptoms) = (mutant.clone(), symptoms.clone());
            let fate = swept.get(&mutant.index).cloned();
            self.first_look(Trial { mutant, symptoms, fate, unanswered: Vec::new() })
        })?;

        for job in &self.proofs.jobs {
            self.try_the_rest(job, &mut trials)?;
        }
        let has_caught = |job: &&Job| {
            let mut fates = trials.iter().map(|trial| &trial.fate);
            fates.any(
                |fate| matches!(fate, Some(Fate::Caught { job: name, .. }) if *name == job.name),
            )
        };
        let catchers: Vec<_> = self.proofs.jobs.iter().filter(has_caught).collect();
        parallel::try_map(threads, &catchers, |job| self.proofs.check_control(job))?;

        parallel::try_map(threads, &trials, |trial| {
            let fate = match &trial.fate {
                Some(fate) => fate.clone(),
                None => self.uncaught(trial).inspect(|fate| self.announce(trial, fate))?,
            };
            Ok(Finding { mutant: trial.mutant.clone(), symptoms: trial.symptoms.clone(), fate })
        })
    }

    fn each<T: Sync, U: Send>(
        &self,
        doing: &str,
        threads: usize,
        items: &[T],
        work: impl Fn(&T) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        let label = format_args!("{doing} mutants of {}", self.core.name);
        let bar = progress::bar(label, items.len() as u64);
        parallel::try_map(threads, items, |item| work(item).inspect(|_| bar.inc(1)))
    }

    /// The job that should fail, for a mutant outside the units that simulation shows to be wrong.
    fn likely_job(&self, mutant: &Mutant, symptoms: &Symptoms) -> Option<&Job> {
        let jobs = self.proofs.reading(mutant);
        let jobs = jobs.filter(|job| matches!(job.subject, Subject::Engine | Subject::Peripheral));
        let case = symptoms.wrong_case.as_deref().unwrap_or_default();
        jobs.min_by_key(|job| !job.name.ends_with(case)).filter(|_| symptoms.any())
    }

    /// Catches together the mutants that point to one job, and tries a sample of them alone too.
    fn sweep(&self, job: &Job, mutants: &[(Mutant, Symptoms)]) -> Result<Vec<(usize, Fate)>> {
        let points_here = |(mutant, symptoms): &&(Mutant, Symptoms)| {
            self.likely_job(mutant, symptoms).is_some_and(|likely| likely.name == job.name)
        };
        let suspects: Vec<_> = mutants.iter().filter(points_here).map(|(one, _)| one).collect();
        let known: Vec<_> =
            suspects.iter().map(|one| self.proofs.is_known(job, one)).collect::<Result<_>>()?;
        if self.alone || suspects.len() < 2 || !known.contains(&false) {
            return Ok(Vec::new());
        }
        progress::note(format_args!("{}: sweeping {} mutants", job.name, suspects.len()));
        let audited = suspects.len() >= SAMPLED_ONE_IN;
        let mut failures = self.proofs.sweep(job, &suspects, audited)?;
        let mut fates = Vec::new();
        for mutant in suspects {
            let Some(properties) = failures.remove(&mutant.index) else { continue };
            let alone = audited && fates.len().is_multiple_of(SAMPLED_ONE_IN);
            if alone && !matches!(self.proofs.alone(job, mutant)?, Answer::Fail { .. }) {
                return Err(failed!(
                    "{} fails in a sweep, but not on mutant {mutant} alone",
                    job.name
                ));
            }
            let fate = Fate::Caught { job: job.name.clone(), properties, induction: true, alone };
            fates.push((mutant.index, fate));
        }
        Ok(fates)
    }

    /// A mutant goes to its unit's jobs, or to its likely job. One with neither may be equivalent.
    fn first_look(&self, mut trial: Trial) -> Result<Trial> {
        let mutant = &trial.mutant.clone();
        if let Some(fate) = &trial.fate {
            self.announce(&trial, fate);
        } else if mutant.region == Region::Unit {
            self.proofs.reading(mutant).try_for_each(|job| self.try_alone(job, &mut trial))?;
        } else if let Some(job) = self.likely_job(mutant, &trial.symptoms) {
            self.try_alone(job, &mut trial)?;
        } else if self.miter.proves(mutant, Compare::Registers)? {
            self.settle(&mut trial, Fate::Harmless { because: Harmless::SameRegisters });
        }
        if trial.fate.is_none() {
            let (core, seen) = (&self.core.name, &trial.symptoms);
            progress::note(format_args!("{core} mutant {mutant}: still stands, and {seen}"));
        }
        Ok(trial)
    }

    /// Gets one job's answer for every mutant outside the units that still stands.
    fn try_the_rest(&self, job: &Job, trials: &mut [Trial]) -> Result<()> {
        let mut open = Vec::new();
        for trial in trials.iter_mut().filter(|trial| trial.fate.is_none()) {
            if trial.mutant.region == Region::Unit || !job.rtl.contains_key(&trial.mutant.file()) {
            } else if self.alone || self.proofs.is_known(job, &trial.mutant)? {
                self.try_alone(job, trial)?;
            } else {
                open.push(trial);
            }
        }
        while !open.is_empty() {
            let mutants: Vec<_> = open.iter().map(|trial| &trial.mutant).collect();
            progress::note(format_args!("{}: {} mutants together", job.name, mutants.len()));
            let named = match self.proofs.together(job, &mutants)? {
                Answer::Fail { selected, .. } => selected,
                _ => None,
            };
            // Whatever the batch has settled is known by now, and costs nothing to ask again.
            match mutants.iter().position(|mutant| Some(mutant.index) == named) {
                Some(place) => self.try_alone(job, open.remove(place))?,
                None => {
                    self.proofs.check_control(job)?;
                    open.drain(..).try_for_each(|trial| self.try_alone(job, trial))?;
                }
            }
        }
        Ok(())
    }

    fn try_alone(&self, job: &Job, trial: &mut Trial) -> Result<()> {
        if trial.fate.is_none() {
            match self.proofs.alone(job, &trial.mutant)? {
                Answer::Pass => {}
                Answer::Fail { properties, induction, selected } => {
                    let job = job.name.clone();
                    self.settle(
                        trial,
                        Fate::Caught { job, properties, induction, alone: selected.is_none() },
                    );
                }
                Answer::None(why) => trial.unanswered.push(format!("{}: {why}", job.name)),
            }
        }
        Ok(())
    }

    /// The fate of a mutant on which no job has failed.
    fn uncaught(&self, trial: &Trial) -> Result<Fate> {
        let Trial { mutant, symptoms, unanswered, .. } = trial;
        Ok(if !unanswered.is_empty() {
            Fate::Undecided { reasons: unanswered.clone() }
        } else if symptoms.any() || !self.proofs.are_complete_for(mutant) {
            Fate::Survived
        } else if mutant.region == Region::Unit {
            Fate::Harmless { because: Harmless::SameUnit }
        } else if self.keeps_pace(mutant)? || self.miter.proves(mutant, Compare::Pins)? {
            Fate::Harmless { because: Harmless::SamePorts }
        } else {
            Fate::Survived
        })
    }

    /// Whether a mutant does everything in the same cycle as the original. The proofs then fix its data.
    fn keeps_pace(&self, mutant: &Mutant) -> Result<bool> {
        match self.core.bus {
            None if self.core.is_engine() => self.miter.proves(mutant, Compare::Handshakes),
            Some(Bus::Apb) => self.miter.proves(mutant, Compare::Control),
            // That the proofs fix every data pin has not been argued for the other interfaces.
            _ => Ok(false),
        }
    }

    fn settle(&self, trial: &mut Trial, fate: Fate) {
        self.announce(trial, &fate);
        trial.fate = Some(fate);
    }

    fn announce(&self, trial: &Trial, fate: &Fate) {
        progress::note(format_args!("{} mutant {}: {fate}", self.core.name, trial.mutant.index));
    }
}
