//! Works out, from a core's Verilog, every proof that it rests on.
//!
//! A module leaves a core's proof only by being a unit or an engine, and in the same step gets a
//! job of its own on the same bytes. Any other module stays in the proof. So there are no holes.

use std::collections::{BTreeMap, BTreeSet};

use minijinja::{Value, context};
use regex::{Captures, Regex};

use super::library::{Contract, Library};
use super::model::Model;
use super::netlist::{Cut, Netlist};
use super::task::{RTL, Task, Work, digest};
use super::template::{describe, joined, render};
use super::{Job, Purpose, Subject};
use crate::catalogue::Core;
use crate::release::Edition;
use crate::verilog::Module;
use crate::{Context, Result};

/// Whose files a plan is made from.
#[derive(Clone, Copy)]
pub struct Basis {
    /// Has the checkers, the glue and the templates.
    pub edition: Edition,
    /// Wrote the Verilog, and so knows its registers and units.
    pub insides: Edition,
}

impl From<Edition> for Basis {
    fn from(edition: Edition) -> Self {
        Self { edition, insides: edition }
    }
}

pub struct Planner<'a> {
    pub basis: Basis,
    pub library: Library,
    pub netlist: Netlist<'a>,
    /// What every module's name starts with.
    pub prefix: String,
    /// Matches a word that starts with the prefix.
    prefixed: Regex,
    pub purpose: Purpose,
    /// Where the scripts find the Verilog.
    pub folder: &'static str,
}

impl<'a> Planner<'a> {
    pub fn new(basis: Basis, prefix: String, netlist: Netlist<'a>) -> Result<Self> {
        let library = Library::load(basis.edition, basis.insides)?;
        let prefixed = format!(r"(?-u)\b{}(\w*)", regex::escape(&prefix));
        let prefixed = Regex::new(&prefixed).context(&prefix)?;
        Ok(Self { basis, library, netlist, prefix, prefixed, purpose: Purpose::Proof, folder: RTL })
    }

    /// The jobs of a plan for each purpose in turn, with the sources that they read.
    pub fn tasks(
        &mut self,
        purposes: &[Purpose],
        plan: impl Fn(&Self) -> Result<Vec<Job>>,
    ) -> Result<Vec<Task>> {
        let mut tasks = Vec::new();
        for &purpose in purposes {
            self.purpose = purpose;
            tasks.extend(plan(self)?.into_iter().map(|job| self.task(job)));
        }
        Ok(tasks)
    }

    pub fn task(&self, job: Job) -> Task {
        let texts = job.sources.iter().map(|path| (path.clone(), self.library.texts[path].clone()));
        Task { work: Work::Solve { sources: texts.collect() }, job, folder: self.folder }
    }

    /// As a Verilog list for `module`. A release is given only those that it knew.
    pub fn parameters_for<'p>(
        &self,
        module: &str,
        parameters: impl IntoIterator<Item = (&'p String, &'p String)>,
    ) -> String {
        let is_today = self.basis.edition.record().is_none();
        joined(
            parameters.into_iter().filter(|(name, _)| is_today || self.library.takes(module, name)),
        )
    }

    /// A template's text for this planner's purpose.
    pub fn render(&self, template: &str, values: Value) -> Result<String> {
        let witness = self.purpose == Purpose::Witness;
        render(self.basis.edition, template, context! { witness, ..values })
    }

    pub fn core(&self, core: &Core) -> Result<Vec<Job>> {
        self.with_lemmas(if core.is_engine() {
            self.engine(core, &self.prefix)?
        } else {
            self.peripheral(core)?
        })
    }

    /// A job for each module that has a contract.
    pub fn units(&self) -> Result<Vec<Job>> {
        self.with_lemmas(self.unit_jobs(&self.netlist.modules().collect::<Vec<_>>())?)
    }

    pub fn contract(&self, module: &str) -> Option<(&String, &Contract)> {
        self.library.contracts.get_key_value(module.strip_prefix(&self.prefix)?.strip_prefix('_')?)
    }

    /// The models that take the places of the modules at a cut's boundary.
    pub fn stand_ins(&self, cut: &Cut, engine: Option<&Model>) -> Vec<Value> {
        let stand_in = |inner: &&Module| {
            let (model, parameters) = match self.contract(&inner.name) {
                Some((_, unit)) => (unit.model.as_str(), joined(&unit.parameters)),
                None => engine.map(|model| (model.name, joined(&model.parameters)))?,
            };
            Some(context! { model, parameters, ..describe(inner) })
        };
        cut.boundary.iter().filter_map(stand_in).collect()
    }

    /// The options of a job that proves a design at its ports. Its witness is a run of `cycles`.
    pub fn at_ports(&self, depth: Option<u64>, cycles: u64) -> Value {
        let simulate = (self.purpose == Purpose::Witness).then_some(cycles);
        context! { depth => depth.unwrap_or(1), abstract => true, simulate }
    }

    /// Adds a job for each lemma that some job's sources include, and drops repeated jobs.
    pub fn with_lemmas(&self, mut jobs: Vec<Job>) -> Result<Vec<Job>> {
        let sources = jobs.iter().flat_map(|job| &job.sources);
        let lemmas = sources.filter_map(|path| path.strip_prefix("lemmas/")?.strip_suffix(".sv"));
        for lemma in lemmas.map(str::to_owned).collect::<BTreeSet<_>>() {
            jobs.push(self.job(
                format!("lemma-{lemma}"),
                format!("the lemma {lemma} holds for the real functions"),
                Subject::Lemma,
                ("", &BTreeMap::new()),
                self.render("lemma.sv", context! { lemma })?,
                context! { depth => 1 },
            )?);
        }
        let mut seen = BTreeSet::new();
        jobs.retain(|job| seen.insert(job.fingerprint.clone()));
        Ok(jobs)
    }

    pub fn job(
        &self,
        name: String,
        statement: String,
        subject: Subject,
        (module, rtl): (&str, &BTreeMap<String, String>),
        top: String,
        options: Value,
    ) -> Result<Job> {
        let sources = self.library.sources_for(&top)?;
        let properties = self.library.properties(&top, &sources);
        let (name, statement) = match self.purpose {
            Purpose::Proof => (name, statement),
            Purpose::Witness => {
                self.library.require_witnesses(&properties, &sources)?;
                (format!("{name}-witness"), format!("the proof {name} is not vacuous"))
            }
        };
        let files: Vec<_> = rtl.keys().collect();
        let values =
            context! { statement, sources, files, folder => self.folder, top, ..options.clone() };
        let script = self.render("job.sby", values)?;

        // Two jobs that differ only in the prefix of their modules' names are one problem.
        let bare = |word: &Captures| if &word[0] == module { "dut" } else { &word[1] }.to_owned();
        let texts = rtl.values().chain([&top]);
        let mut problem: Vec<String> =
            texts.map(|text| self.prefixed.replace_all(text, bare).into()).collect();
        problem.sort();
        problem.push(options.to_string());
        problem.push(self.basis.edition.text("harness/assets/prove/job.sby")?);
        problem.extend(sources.iter().map(|path| self.library.texts[path].clone()));
        Ok(Job {
            properties,
            fingerprint: digest(problem),
            rtl: rtl.clone(),
            name,
            statement,
            subject,
            purpose: self.purpose,
            script,
            sources,
        })
    }
}
