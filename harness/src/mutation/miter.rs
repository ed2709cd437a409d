//! Proves a mutant equivalent to the original, with ABC's property-directed reachability.

use std::fs;
use std::path::PathBuf;

use minijinja::{Value, context};

use super::memo::{Memo, read};
use super::mutants::{Mutant, Netlist, Region, SELECT, yosys};
use crate::catalogue::{Interface, Role};
use crate::output::{self, Scratch};
use crate::verilog::{self, Module, Port};
use crate::{Context, Result, cache, failed, process, template, tools};

/// After this, ABC gives up and nothing has been shown.
const SECONDS: u64 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compare {
    /// In every state that the mutant reaches, the two have the same outputs, the same next state
    /// and the same arguments to their units.
    Registers,
    /// Each runs by itself, its units returning anything, and their one-bit outputs agree in every cycle.
    Handshakes,
    /// The same, for every output, register and inner engine's input that is narrower than a byte.
    /// The two share that engine's handshakes, which depend on nothing wider.
    Control,
}

pub struct Miter<'a> {
    memo: &'a Memo,
    /// Has `step.il`.
    folder: PathBuf,
    step: Module,
    reset: &'static str,
    key: String,
}

impl<'a> Miter<'a> {
    pub fn new(netlist: &Netlist, memo: &'a Memo) -> Result<Self> {
        let outside = netlist.mutants.iter().filter(|mutant| mutant.region != Region::Unit);
        let mutations: String = outside.map(Mutant::selectable).collect();
        let values = context! { mutations, top => netlist.top(), outside => netlist.outside() };
        let script = template::render("mutation/step.ys", values)?;
        let folder = netlist.run(&script)?;
        let step = verilog::modules(&read(&folder.join("step.v"))?)?.pop();
        let step = step.ok_or_else(|| failed!("Yosys wrote no module"))?;
        let reset =
            Interface::recognise(Role::Reset, netlist.top(), |name| step.port(name).is_some())?;
        Ok(Self { memo, folder, step, reset, key: cache::key([&netlist.key, &script]) })
    }

    pub fn proves(&self, mutant: &Mutant, compare: Compare) -> Result<bool> {
        let miter = self.verilog(mutant, compare)?;
        let script = template::render("mutation/miter.ys", ())?;
        self.memo.value(&cache::key([&self.key, &miter, &script]), || {
            let work = Scratch::new()?;
            let step = work.path().join("step.il");
            fs::copy(self.folder.join("step.il"), &step).cannot("write", &step)?;
            output::write(work.path().join("miter.v"), &miter)?;
            yosys(work.path(), &script)?;

            let mut abc = tools::command("yosys-abc")?;
            abc.args(["-c", &format!("read miter.aig; strash; scleanup -c; pdr -T {SECONDS}")]);
            let log = process::run(abc.current_dir(work.path()), process::minutes(10))?;
            match ["Property proved", "was asserted", "UNDECIDED"].map(|text| log.contains(text)) {
                [false, false, false] => Err(failed!("ABC gave no verdict:\n{log}")),
                [proved, ..] => Ok(proved),
            }
        })
    }

    fn verilog(&self, mutant: &Mutant, compare: Compare) -> Result<String> {
        let is_register = |port: &Port| port.name.starts_with("ff_");
        let is_cut = |port: &Port| port.name.starts_with("cut_");
        let is_control = |port: &Port| port.width < 8;
        let is_compared = |port: &Port| match compare {
            Compare::Registers => true,
            Compare::Handshakes => is_control(port) && !is_register(port) && !is_cut(port),
            Compare::Control => is_control(port),
        };
        let apart = compare != Compare::Registers;
        let describe = |port: &Port| {
            context! {
                name => port.name, width => port.width, reset => port.name.starts_with("ff_reset_"),
                apart => is_cut(port) && !is_compared(port),
            }
        };
        let clocks = Interface::names_for(Role::Clock)?;
        let ports = |wanted: &dyn Fn(&Port) -> bool| -> Vec<Value> {
            // The clock pins of registers and units have become ports too, as `<instance>_<pin>`.
            let is_clock = |port: &Port| {
                let pin = port.name.rsplit('_').next().unwrap_or_default();
                clocks.iter().any(|clock| clock.eq_ignore_ascii_case(pin))
            };
            let real = self.step.ports.iter().filter(|port| !is_clock(port) && port.name != SELECT);
            real.filter(|port| wanted(port)).map(describe).collect()
        };
        let registers = self.step.ports.iter().filter(|port| is_register(port));
        let registers = registers.filter_map(|port| {
            Some(context! { name => port.name.strip_suffix("_Q")?, width => port.width })
        });
        let mut cuts = self.step.ports.iter().filter(|port| is_cut(port));
        let values = context! {
            apart, mutant => mutant.index, select => SELECT, reset => self.reset,
            engine => cuts.find_map(|port| port.name.strip_suffix("_out_valid")),
            registers => registers.collect::<Vec<_>>(),
            inputs => ports(&|port| port.is_input && !is_register(port)),
            outputs => ports(&|port| !port.is_input),
            compared => ports(&|port| !port.is_input && is_compared(port)),
        };
        template::render("mutation/miter.v", values)
    }
}
