//! Constant time and Zeroize: proofs on two copies of a core that hold different secrets.

use minijinja::{Value, context};

use super::designs::clock_and_reset;
use super::plan::Planner;
use super::secrets::{Secrets, public_pattern};
use super::template::describe;
use super::{Job, Subject};
use crate::catalogue::{Core, Feature, Keying};
use crate::verilog::Module;
use crate::{Result, refused};

/// The cycles in which a peripheral wipes the registers around its engine.
const OWN_WIPE_CYCLES: u64 = 2;

/// What starts a wipe: its name in a job and a property, and in a sentence.
const CAUSES: [(&str, &str); 2] = [("zeroize", "zeroize"), ("reset", "a reset alone")];

impl Planner<'_> {
    /// Those of a core and of the engine inside it.
    pub fn all_secrecy_jobs(&self, core: &Core) -> Result<Vec<Job>> {
        let inner = if core.is_engine() { None } else { self.peripheral_cut(core)?.1 };
        let top = self.netlist.module(&self.prefix)?;
        let mut jobs = self.secrecy_jobs(core, top, inner.map(|(_, module)| module))?;
        if let Some((engine, module)) = inner {
            jobs.extend(self.secrecy_jobs(engine, module, None)?);
        }
        self.with_lemmas(jobs)
    }

    /// A peripheral is taken whole. If its `engine` has proofs of its own, Zeroize leaves that
    /// engine's registers to them.
    pub fn secrecy_jobs(
        &self,
        core: &Core,
        top: &Module,
        engine: Option<&Module>,
    ) -> Result<Vec<Job>> {
        let secrets = Secrets::of(core, &self.library)?;
        let cut = self.netlist.cut(&top.name, |module| self.contract(module).is_some())?;
        let (registers, units) = self.contents(top, true)?;
        let inner = core.engine.as_deref().map(|name| self.basis.insides.core(name)).transpose()?;
        let generators = [Some(core), inner].into_iter().flatten().map(|core| &*core.generator);
        let pattern = public_pattern(&self.library, &generators.collect::<Vec<_>>())?;
        let public = registers.iter().filter_map(|path| {
            let bits = secrets.public_bits.get(&path[1..]);
            (bits.is_some() || pattern.is_match(path)).then(|| context! { path, bits })
        });
        let public: Vec<_> = public.collect();
        let stand_ins: Vec<_> = cut.boundary.iter().map(|module| describe(module)).collect();
        let (clock, reset) = clock_and_reset(core)?;
        let copies = context! {
            dut => describe(top), clock, reset, secrets, public, registers, units, stand_ins,
        };

        let mut jobs = vec![Job {
            properties: vec!["constant_time".into()],
            ..self.job(
                format!("{}-constant-time", core.name),
                format!("no handshake of {} depends on a key or a block", core.name),
                Subject::Secrecy,
                (&top.name, &cut.files),
                self.render("constant_time.sv", copies.clone())?,
                context! { depth => 1 },
            )?
        }];
        // An engine's own proof needs equal inputs from the reset on, and the suite's keys are cleared
        // an edge later. Registers beside an engine in lockstep are flushed as slowly as its own.
        // So those engines' registers are proved wiped together with the rest.
        let features = core.features()?;
        let together = [Feature::Suite, Feature::Packets].iter().any(|one| features.contains(one));
        let engine = engine.filter(|_| !together);
        let cycles = engine.map(|_| OWN_WIPE_CYCLES).or(core.wipe_cycles);
        if let (Keying::Loaded, Some(cycles)) = (core.keying, cycles) {
            let own = |path: &&String| engine.is_none() || !path.starts_with(".engine.");
            let registers: Vec<_> = registers.iter().filter(own).collect();
            let (whose, engine) =
                (engine.map_or("", |_| " outside its engine"), engine.map(describe));
            // The first release proved nothing of a reset.
            let causes = if self.library.code_of("wipe_timer").is_some() { 2 } else { 1 };
            for &(cause, words) in &CAUSES[..causes] {
                let values = context! { cause, cycles, engine, registers, ..copies.clone() };
                jobs.push(Job {
                    properties: vec![cause.into()],
                    ..self.job(
                        format!("{}-{cause}", core.name),
                        format!("{cycles} cycles after {words}, no register of {}{whose} depends on an earlier key or block", core.name),
                        Subject::Secrecy,
                        (&top.name, &cut.files),
                        self.render("zeroize.sv", values)?,
                        context! { from_any_state => cycles },
                    )?
                });
            }
            for unit in &cut.boundary {
                jobs.extend(self.forgetting_job(unit)?);
            }
        }
        Ok(jobs)
    }

    /// What the zeroize proof relies on of a unit with registers, proved on its real ones.
    fn forgetting_job(&self, unit: &Module) -> Result<Option<Job>> {
        let Some((name, contract)) = self.contract(&unit.name).filter(|(_, unit)| unit.levels > 0)
        else {
            return Ok(None);
        };
        let (cycles, registers) = (contract.levels, self.contents(unit, false)?.0);
        self.job(
            format!("unit-{name}-forgets"),
            format!("the registers of the unit {name} hold nothing older than {cycles} moves"),
            Subject::Unit,
            (&unit.name, &self.netlist.cut(&unit.name, |_| false)?.files),
            self.render("forgets.sv", context! { dut => describe(unit), registers, cycles })?,
            context! { from_any_state => cycles },
        )
        .map(Some)
    }

    /// The paths, each with a leading dot, of everything stored under a module; and the units at which the
    /// descent stopped, if it was to.
    fn contents(&self, top: &Module, stop_at_units: bool) -> Result<(Vec<String>, Vec<Value>)> {
        let (mut registers, mut units) = (Vec::new(), Vec::new());
        let mut unread = vec![(String::new(), top)];
        while let Some((path, module)) = unread.pop() {
            if path.matches('.').count() > self.netlist.modules().count() {
                return Err(refused!("the module {} contains itself", module.name));
            }
            registers.extend(module.registers.iter().map(|name| format!("{path}.{name}")));
            for instance in &module.instances {
                let (path, inner) =
                    (format!("{path}.{}", instance.name), self.netlist.module(&instance.module)?);
                match self.contract(&inner.name).filter(|_| stop_at_units) {
                    Some((_, unit)) => {
                        units.push(context! { path, levels => unit.levels, ..describe(inner) })
                    }
                    None => unread.push((path, inner)),
                }
            }
        }
        Ok((registers, units))
    }
}
