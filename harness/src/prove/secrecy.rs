//! Constant time and Zeroize: proofs on two copies of an engine that hold different secrets.

use minijinja::{Value, context};
use regex::Regex;

use super::netlist::Cut;
use super::plan::Planner;
use super::template::{describe, render};
use super::{Job, Subject};
use crate::catalogue::{Core, Keying};
use crate::verilog::Module;
use crate::{Context, Result, refused};

impl Planner<'_> {
    pub fn secrecy_jobs(&self, core: &Core, top: &Module, cut: &Cut) -> Result<Vec<Job>> {
        let pattern = self.library.public.get(&core.generator).ok_or_else(|| {
            refused!("formal/public.toml has no line for the generator {}", core.generator)
        })?;
        let pattern = Regex::new(&format!(r"\.(?:{pattern})$")).context("formal/public.toml")?;
        let (registers, units) = self.contents(top, true)?;
        let public: Vec<_> = registers.iter().filter(|path| pattern.is_match(path)).collect();
        let stand_ins: Vec<_> = cut.boundary.iter().map(|module| describe(module)).collect();
        let copies = context! { dut => describe(top), public, registers, units, stand_ins };

        let mut jobs = vec![Job {
            properties: vec!["constant_time".into()],
            ..self.job(
                format!("{}-constant-time", core.name),
                format!("no handshake of {} depends on a key or a block", core.name),
                Subject::Secrecy,
                (&top.name, &cut.files),
                render("constant_time.sv", copies.clone())?,
                context! { depth => 1 },
            )?
        }];
        if let (Keying::Loaded, Some(cycles)) = (core.keying, core.wipe_cycles) {
            jobs.push(Job {
                properties: vec!["zeroize".into()],
                ..self.job(
                    format!("{}-zeroize", core.name),
                    format!("{cycles} cycles after zeroize, no register of {} depends on an earlier key or block", core.name),
                    Subject::Secrecy,
                    (&top.name, &cut.files),
                    render("zeroize.sv", context! { cycles, ..copies })?,
                    context! { from_any_state => cycles },
                )?
            });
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
            render("forgets.sv", context! { dut => describe(unit), registers, cycles })?,
            context! { from_any_state => cycles },
        )
        .map(Some)
    }

    /// The paths, each with a leading dot, of every `reg` under a module; and the units at which the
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
