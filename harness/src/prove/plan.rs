//! Works out, from a core's Verilog, every proof that it rests on.
//!
//! A module leaves a core's proof only by being a unit or an engine, and in the same step gets a
//! job of its own on the same bytes. Any other module stays in the proof. So there are no holes.

use std::collections::{BTreeMap, BTreeSet};

use minijinja::{Value, context};

use super::library::{Contract, Library};
use super::netlist::{Cut, Netlist};
use super::template::{Parameters, describe, joined, parameters, render};
use super::{Job, Purpose, Subject};
use crate::bluespec::rename;
use crate::catalogue::Core;
use crate::verilog::Module;
use crate::{Result, cache};

pub struct Planner<'a> {
    pub library: Library,
    pub netlist: Netlist<'a>,
    /// What every module's name starts with.
    pub prefix: String,
    pub purpose: Purpose,
}

impl<'a> Planner<'a> {
    pub fn new(
        prefix: String,
        files: &'a BTreeMap<String, String>,
        purpose: Purpose,
    ) -> Result<Self> {
        Ok(Self {
            library: Library::load()?,
            netlist: Netlist::under(&prefix, files)?,
            prefix,
            purpose,
        })
    }

    /// A template's text for this planner's purpose.
    pub fn render(&self, template: &str, values: Value) -> Result<String> {
        render(template, context! { witness => self.purpose == Purpose::Witness, ..values })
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
    pub fn stand_ins(&self, cut: &Cut, engine_bounds: &Parameters) -> Vec<Value> {
        let stand_in = |inner: &&Module| match self.contract(&inner.name) {
            Some((_, unit)) => {
                context! { model => unit.model, parameters => joined(&unit.parameters), ..describe(inner) }
            }
            None => {
                let width = |port| inner.port(port).map_or(0, |port| port.width as u64);
                let widths = [("KEY_WIDTH", width("key_data")), ("DATA_WIDTH", width("in_data"))];
                context! { model => "engine_model", parameters => joined(parameters(widths).iter().chain(engine_bounds)), ..describe(inner) }
            }
        };
        cut.boundary.iter().map(stand_in).collect()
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
        let values = context! { statement, sources, files, top, ..options.clone() };
        let script = self.render("job.sby", values)?;

        // Two jobs that differ only in the prefix of their modules' names are one problem.
        let bare = |word: &str| {
            if word == module {
                Some("dut".into())
            } else {
                word.strip_prefix(&self.prefix).map(str::to_owned)
            }
        };
        let mut problem: Vec<_> =
            rtl.values().chain([&top]).map(|text| rename(text, bare)).collect();
        problem.sort();
        problem.push(options.to_string());
        Ok(Job {
            properties,
            fingerprint: cache::key(problem),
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
