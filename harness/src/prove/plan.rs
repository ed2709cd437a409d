//! Works out, from a core's Verilog, every proof that it rests on.
//!
//! A module leaves a core's proof only by being a unit or an engine, and in the same step gets a
//! job of its own on the same bytes. Any other module stays in the proof. So there are no holes.

use std::collections::BTreeMap;

use minijinja::{Environment, Value, context};

use super::library::{Contract, Library};
use super::netlist::{Cut, Netlist};
use super::{Job, Subject};
use crate::bluespec::{rename, snake_case};
use crate::catalogue::{self, Core, Keying, Timing};
use crate::verilog::Module;
use crate::{Context, Direction, Result, assets, cache, refused};

type Parameters = BTreeMap<String, String>;

/// The models whose units may be made of lanes: the pairing for their calls, and the parameter
/// that gives their width.
const LANE_PAIRINGS: [(&str, &str, &str); 2] =
    [("substitution", "same_sub", "BYTES"), ("mixing", "same_mix", "COLUMNS")];

pub struct Planner<'a> {
    library: Library,
    netlist: Netlist<'a>,
    /// What every module's name starts with.
    prefix: String,
    jobs: Vec<Job>,
}

impl<'a> Planner<'a> {
    pub fn new(prefix: String, files: &'a BTreeMap<String, String>) -> Result<Self> {
        Ok(Self {
            library: Library::load()?,
            netlist: Netlist::read(files)?,
            prefix,
            jobs: Vec::new(),
        })
    }

    pub fn core(mut self, core: &Core) -> Result<Vec<Job>> {
        let top = self.prefix.clone();
        self.jobs =
            if core.is_engine() { self.engine(core, &top)? } else { self.peripheral(core)? };
        self.with_lemmas()
    }

    /// A job for each module that has a contract.
    pub fn units(mut self) -> Result<Vec<Job>> {
        self.jobs = self.unit_jobs(&self.netlist.modules().collect::<Vec<_>>())?;
        self.with_lemmas()
    }

    fn contract(&self, module: &str) -> Option<(&String, &Contract)> {
        self.library.contracts.get_key_value(module.strip_prefix(&self.prefix)?.strip_prefix('_')?)
    }

    /// One job for each size and direction, then the units' jobs.
    fn engine(&self, core: &Core, top: &str) -> Result<Vec<Job>> {
        let cut = self.netlist.cut(top, |module| self.contract(module).is_some())?;
        let module = self.netlist.module(top)?;
        let setup = core.timing.iter().filter_map(|row| row.key_setup).max();
        let rate = core.timing.iter().map(|row| row.cycles).max();
        let patience =
            setup.or(rate).unwrap_or(0) + core.turnaround + core.wipe_cycles.unwrap_or(0);
        for port in required_ports(core) {
            module.port(port).ok_or_else(|| refused!("{top} has no port {port}"))?;
        }

        let mut jobs = Vec::new();
        for &key in &core.key_bits {
            for &block in &core.block_bits {
                let Timing { latency, .. } = core.timing_for(key, block).ok_or_else(|| {
                    refused!("the catalogue gives {} no timing for {key}-bit keys and {block}-bit blocks", core.name)
                })?;
                for &direction in &core.directions {
                    let case = parameters([
                        ("KEY_BITS", key.bits() as u64),
                        ("BLOCK_BITS", block.bits() as u64),
                        ("DECRYPT", (direction == Direction::Decrypt).into()),
                    ]);
                    let checker = parameters([
                        ("LOADED", (core.keying == Keying::Loaded).into()),
                        ("KEY_WIDTH", core.key_width.max(32) as u64),
                        ("DATA_WIDTH", core.data_width as u64),
                        ("ONLY_DIRECTION", (core.directions == [Direction::Decrypt]).into()),
                        ("LATENCY", *latency),
                        ("PATIENCE", patience),
                    ]);
                    let details = context! { key_bits => key.bits(), block_bits => block.bits(), case => joined(&case), checker => joined(&checker) };
                    for (suffix, glue) in glue_cases(core) {
                        jobs.push(self.design_job(
                            format!("{}-key{key}-block{block}-{direction}{suffix}", core.name),
                            format!("{} {direction}s {block}-bit blocks under {key}-bit keys", core.name),
                            (core, module, &cut),
                            context! { glue => joined(case.iter().chain(&glue)), ..details.clone() },
                        )?);
                    }
                }
            }
        }
        jobs.extend(self.unit_jobs(&cut.boundary)?);
        Ok(jobs)
    }

    fn peripheral(&self, core: &Core) -> Result<Vec<Job>> {
        let engine = core.engine.as_deref().map(catalogue::find).transpose()?;
        let inner = engine.map(|engine| format!("{}_{}", self.prefix, snake_case(&engine.bsv)));
        let is_engine = |module: &str| inner.as_deref() == Some(module);
        let cut = self
            .netlist
            .cut(&self.prefix, |module| is_engine(module) || self.contract(module).is_some())?;

        let mut jobs = Vec::new();
        for (suffix, glue) in glue_cases(core) {
            jobs.push(self.design_job(
                format!("{}-pins{suffix}", core.name),
                format!("{} keeps its protocols and computes its modes at its pins", core.name),
                (core, self.netlist.module(&self.prefix)?, &cut),
                context! { glue => joined(&glue) },
            )?);
        }
        if let Some((engine, inner)) =
            engine.zip(cut.boundary.iter().find(|module| is_engine(&module.name)))
        {
            jobs.extend(self.engine(engine, &inner.name)?);
        }
        jobs.extend(self.unit_jobs(&cut.boundary)?);
        Ok(jobs)
    }

    fn design_job(
        &self,
        name: String,
        statement: String,
        (core, module, cut): (&Core, &Module, &Cut),
        details: Value,
    ) -> Result<Job> {
        let port = |names: [&'static str; 3]| {
            let found = names.into_iter().find(|name| module.port(name).is_some());
            found.ok_or_else(|| refused!("{} has no port {}", module.name, names[0]))
        };
        let top = context! {
            dut => describe(module), stand_ins => self.stand_ins(cut), generator => core.generator, is_engine => core.is_engine(),
            clock => port(["clk", "pclk", "aclk"])?, reset => port(["rst_n", "presetn", "aresetn"])?,
            ..details
        };
        let subject = if core.is_engine() { Subject::Engine } else { Subject::Peripheral };
        let options = context! { depth => core.depth.unwrap_or(1), abstract => true };
        self.job(
            name,
            statement,
            subject,
            (&module.name, &cut.files),
            render("design.sv", top)?,
            options,
        )
    }

    fn unit_jobs(&self, modules: &[&Module]) -> Result<Vec<Job>> {
        let mut jobs = Vec::new();
        for module in modules {
            let Some((unit, contract)) = self.contract(&module.name) else { continue };
            let Contract { model, levels, .. } = contract;

            // A layer made of narrower units of its own kind rests on their proofs.
            let pairing = LANE_PAIRINGS.iter().find(|(kind, ..)| kind == model);
            let lane = |name: &str| {
                self.contract(name).map(|found| found.1).filter(|lane| lane.model == *model)
            };
            let layered = pairing.is_some()
                && !module.instances.is_empty()
                && module.instances.iter().all(|instance| lane(&instance.module).is_some());
            let cut = self.netlist.cut(&module.name, |_| layered)?;
            let lanes = pairing.filter(|_| layered).map(|(_, pair, width)| {
                let width = |of: &Contract| of.parameters.get(*width).map(ToString::to_string);
                let each = module.instances.iter().map(|instance| {
                    context! { name => instance.name, width => lane(&instance.module).and_then(width) }
                });
                context! { pair, width => width(contract), each => each.collect::<Vec<_>>() }
            });

            let enabled = module.port("en").is_some();
            let top = context! {
                dut => describe(module), model, parameters => joined(&contract.parameters), levels, enabled,
                lanes, stand_ins => self.stand_ins(&cut),
            };
            jobs.push(self.job(
                format!("unit-{unit}"),
                format!("the unit {unit} equals its model, {model}"),
                Subject::Unit,
                (&module.name, &cut.files),
                render(if contract.walk && !layered { "walk.sv" } else { "unit.sv" }, top)?,
                context! { depth => levels.max(&1), abstract => layered, unit => true, levels, enabled },
            )?);
            jobs.extend(self.unit_jobs(&cut.boundary)?);
        }
        Ok(jobs)
    }

    /// The models that take the places of the modules at a cut's boundary.
    fn stand_ins(&self, cut: &Cut) -> Vec<Value> {
        let stand_in = |inner: &&Module| match self.contract(&inner.name) {
            Some((_, unit)) => {
                context! { model => unit.model, parameters => joined(&unit.parameters), ..describe(inner) }
            }
            None => {
                let width = |port| inner.port(port).map_or(0, |port| port.width as u64);
                let widths = [("KEY_WIDTH", width("key_data")), ("DATA_WIDTH", width("in_data"))];
                context! { model => "engine_model", parameters => joined(&parameters(widths)), ..describe(inner) }
            }
        };
        cut.boundary.iter().map(stand_in).collect()
    }

    /// Adds a job for each lemma that some job's sources include, and drops repeated jobs.
    fn with_lemmas(mut self) -> Result<Vec<Job>> {
        let sources = self.jobs.iter().flat_map(|job| &job.sources);
        let lemmas = sources.filter_map(|path| path.strip_prefix("lemmas/")?.strip_suffix(".sv"));
        for lemma in lemmas.map(str::to_owned).collect::<std::collections::BTreeSet<_>>() {
            self.jobs.push(self.job(
                format!("lemma-{lemma}"),
                format!("the lemma {lemma} holds for the real functions"),
                Subject::Lemma,
                ("", &BTreeMap::new()),
                render("lemma.sv", context! { lemma })?,
                context! { depth => 1 },
            )?);
        }
        let mut seen = std::collections::BTreeSet::new();
        self.jobs.retain(|job| seen.insert(job.name.clone()));
        Ok(self.jobs)
    }

    fn job(
        &self,
        name: String,
        statement: String,
        subject: Subject,
        (module, rtl): (&str, &BTreeMap<String, String>),
        top: String,
        options: Value,
    ) -> Result<Job> {
        let sources = self.library.sources_for(&top)?;
        let files: Vec<_> = rtl.keys().collect();
        let script =
            render("job.sby", context! { statement, sources, files, top, ..options.clone() })?;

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
            properties: self.library.properties(&sources),
            fingerprint: cache::key(problem),
            rtl: rtl.clone(),
            name,
            statement,
            subject,
            script,
            sources,
        })
    }
}

/// The optional ports that the catalogue promises. The checker would read a missing one as idle.
fn required_ports(core: &Core) -> Vec<&'static str> {
    let ports = [
        ("zeroize", core.keying == Keying::Loaded),
        ("key_valid", core.keying == Keying::Loaded),
        ("in_key", core.keying == Keying::PerBlock),
        ("key_len", core.key_bits.len() > 1),
        ("block_len", core.block_bits.len() > 1),
        ("in_decrypt", core.directions.len() > 1),
        ("out_ready", core.backpressure),
    ];
    ports.into_iter().filter_map(|(port, required)| required.then_some(port)).collect()
}

/// The glue's parameters for each combination of the core's cases, with a suffix for a job's name.
fn glue_cases(core: &Core) -> Vec<(String, Parameters)> {
    let fixed = core.glue.iter().map(|(name, value)| (name.clone(), value.to_string())).collect();
    core.cases.iter().fold(vec![(String::new(), fixed)], |cases, (name, values)| {
        let pairs = cases.iter().flat_map(|case| values.iter().map(move |value| (case, value)));
        let extend = |((suffix, chosen), value): (&(String, Parameters), &u64)| {
            let mut chosen = chosen.clone();
            chosen.insert(name.clone(), value.to_string());
            (format!("{suffix}-{}{value}", name.to_lowercase()), chosen)
        };
        pairs.map(extend).collect()
    })
}

fn parameters<const N: usize>(values: [(&str, u64); N]) -> Parameters {
    values.into_iter().map(|(name, value)| (name.to_owned(), value.to_string())).collect()
}

/// As a Verilog list of named parameters.
fn joined<'a, T: ToString + 'a>(
    parameters: impl IntoIterator<Item = (&'a String, &'a T)>,
) -> String {
    let each =
        parameters.into_iter().map(|(name, value)| format!(".{name}({})", value.to_string()));
    each.collect::<Vec<_>>().join(", ")
}

fn describe(module: &Module) -> Value {
    let ports = module
        .ports
        .iter()
        .map(|port| context! { name => port.name, input => port.is_input, width => port.width });
    context! { name => module.name, ports => ports.collect::<Vec<_>>() }
}

pub(super) fn render(template: &str, values: Value) -> Result<String> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_keep_trailing_newline(true);
    let read = |name: &str| assets::text(&format!("harness/assets/prove/{name}"));
    environment.add_template_owned("verilog.sv", read("verilog.sv")?).context("verilog.sv")?;
    let text = read(template)?;
    environment.render_named_str(template, &text, values).context(template)
}
