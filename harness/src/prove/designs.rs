//! The jobs that prove an engine or a peripheral at its ports.

use minijinja::{Value, context};

use super::netlist::Cut;
use super::plan::Planner;
use super::template::{Parameters, describe, joined, parameters, render};
use super::{Job, Subject};
use crate::bluespec::snake_case;
use crate::catalogue::{self, Core, Keying, Timing};
use crate::verilog::Module;
use crate::{Direction, Result, refused};

impl Planner<'_> {
    /// One job for each size and direction, then the units' jobs.
    pub fn engine(&self, core: &Core, top: &str) -> Result<Vec<Job>> {
        let cut = self.netlist.cut(top, |module| self.contract(module).is_some())?;
        let module = self.netlist.module(top)?;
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
                        ("PATIENCE", patience(core)),
                    ]);
                    let details = context! { key_bits => key.bits(), block_bits => block.bits(), case => joined(&case), checker => joined(&checker), stand_ins => self.stand_ins(&cut, &Parameters::new()) };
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

    pub fn peripheral(&self, core: &Core) -> Result<Vec<Job>> {
        let engine = core.engine.as_deref().map(catalogue::find).transpose()?;
        let inner = engine.map(|engine| format!("{}_{}", self.prefix, snake_case(&engine.bsv)));
        let is_engine = |module: &str| inner.as_deref() == Some(module);
        let cut = self
            .netlist
            .cut(&self.prefix, |module| is_engine(module) || self.contract(module).is_some())?;

        let inner = engine.zip(cut.boundary.iter().find(|module| is_engine(&module.name)));

        // The engine's model, and the glue, may rely on the bounds that the engine's proof shows.
        let bounds = inner.map_or_else(Parameters::new, |(engine, _)| {
            let latency = engine.timing.iter().map(|row| row.latency).max().unwrap_or(0);
            parameters([("LATENCY", latency), ("PATIENCE", patience(engine))])
        });
        let mut jobs = Vec::new();
        for (suffix, glue) in glue_cases(core) {
            jobs.push(self.design_job(
                format!("{}-pins{suffix}", core.name),
                format!("{} keeps its protocols and computes its modes at its pins", core.name),
                (core, self.netlist.module(&self.prefix)?, &cut),
                context! { glue => joined(glue.iter().chain(&bounds)), stand_ins => self.stand_ins(&cut, &bounds) },
            )?);
        }
        if let Some((engine, inner)) = inner {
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
            dut => describe(module), generator => core.generator, is_engine => core.is_engine(),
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
}

/// The most cycles for which an empty engine may refuse a beat.
fn patience(core: &Core) -> u64 {
    let setup = core.timing.iter().filter_map(|row| row.key_setup).max();
    let period = core.timing.iter().map(|row| row.cycles).max();
    setup.or(period).unwrap_or(0) + core.turnaround + core.wipe_cycles.unwrap_or(0)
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
