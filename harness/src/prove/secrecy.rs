//! Constant time and Zeroize: proofs on two copies of a core that hold different secrets.

use std::collections::BTreeMap;

use minijinja::{Value, context};
use regex::Regex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::designs::clock_and_reset;
use super::plan::Planner;
use super::template::describe;
use super::{Job, Subject};
use crate::catalogue::{self, Bus, Core, Keying};
use crate::verilog::Module;
use crate::{Context, Result, assets, refused};

/// The cycles in which a peripheral wipes the registers around its engine.
const OWN_WIPE_CYCLES: u64 = 2;

/// What is secret at a design's pins: an entry of `formal/secrets.toml`, which explains the fields.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Secrets {
    inputs: toml::Table,
    outputs: toml::Table,
    state: Option<String>,
    wipe: Option<String>,
    #[serde(default)]
    held: toml::Table,
    #[serde(default)]
    public_bits: BTreeMap<String, String>,
}

fn entry<T: DeserializeOwned>(path: &str, name: &str) -> Result<T> {
    let mut entries: BTreeMap<String, T> = toml::from_str(&assets::text(path)?).context(path)?;
    entries.remove(name).ok_or_else(|| refused!("{path} has no entry for {name}"))
}

/// Matches the paths of the registers that hold no secret, in a core and in its engine.
fn public_pattern(core: &Core) -> Result<Regex> {
    const PATH: &str = "formal/public.toml";
    let engine = core.engine.as_deref().map(catalogue::find).transpose()?;
    let patterns = [Some(core), engine].into_iter().flatten();
    let patterns = patterns.map(|core| entry::<String>(PATH, &core.generator));
    Regex::new(&format!(r"\.(?:{})$", patterns.collect::<Result<Vec<_>>>()?.join("|")))
        .context(PATH)
}

impl Planner<'_> {
    /// A peripheral is taken whole. If its `engine` has proofs of its own, Zeroize leaves that
    /// engine's registers to them.
    pub fn secrecy_jobs(
        &self,
        core: &Core,
        top: &Module,
        engine: Option<&Module>,
    ) -> Result<Vec<Job>> {
        let pins = match core.bus {
            None => "engine",
            Some(Bus::Apb) if top.port("zeroize").is_none() => "small_apb",
            Some(Bus::Apb) => "apb",
            Some(Bus::Axi) => "axi",
            Some(Bus::Kuo) => "kuo",
        };
        let secrets: Secrets = entry("formal/secrets.toml", pins)?;
        let cut = self.netlist.cut(&top.name, |module| self.contract(module).is_some())?;
        let (registers, units) = self.contents(top, true)?;
        let pattern = public_pattern(core)?;
        let public = registers.iter().filter_map(|path| {
            let bits = secrets.public_bits.get(&path[1..]);
            (bits.is_some() || pattern.is_match(path)).then(|| context! { path, bits })
        });
        let public: Vec<_> = public.collect();
        let stand_ins: Vec<_> = cut.boundary.iter().map(|module| describe(module)).collect();
        let (clock, reset) = clock_and_reset(top)?;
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
        let cycles = engine.map(|_| OWN_WIPE_CYCLES).or(core.wipe_cycles);
        if let (Keying::Loaded, Some(cycles)) = (core.keying, cycles) {
            let own = |path: &&String| engine.is_none() || !path.starts_with(".engine.");
            let registers: Vec<_> = registers.iter().filter(own).collect();
            let (whose, engine) =
                (engine.map_or("", |_| " outside its engine"), engine.map(describe));
            jobs.push(Job {
                properties: vec!["zeroize".into()],
                ..self.job(
                    format!("{}-zeroize", core.name),
                    format!("{cycles} cycles after zeroize, no register of {}{whose} depends on an earlier key or block", core.name),
                    Subject::Secrecy,
                    (&top.name, &cut.files),
                    self.render("zeroize.sv", context! { cycles, engine, registers, ..copies })?,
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
            self.render("forgets.sv", context! { dut => describe(unit), registers, cycles })?,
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
