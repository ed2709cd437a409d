//! Proves a mutant equivalent to the original, with ABC's property-directed reachability.

use std::fs;
use std::path::PathBuf;

use minijinja::{Value, context};
use serde::{Deserialize, Serialize};

use super::memo::{Memo, read};
use super::mutants::{Mutant, Netlist, Region, SELECT, yosys};
use crate::catalogue::{Interface, Role};
use crate::output::{self, Scratch};
use crate::verilog::{self, Module, Port};
use crate::{Context, Result, cache, failed, process, template, tools};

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
    /// The two have the same outputs, and give their units the same arguments, in every cycle.
    /// Any register may differ, and so may a block or a key that is not being offered to an engine.
    Pins,
}

impl Compare {
    /// After this, ABC gives up and nothing has been shown. Nothing is tried after `Pins`.
    fn seconds(self) -> u64 {
        if self == Self::Pins { 480 } else { 60 }
    }
}

#[derive(Serialize, Deserialize)]
enum Verdict {
    Equal,
    /// The group of signals that was seen to differ, by its place.
    Differs(usize),
    Undecided,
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
        let mut shared: Vec<_> = match compare {
            Compare::Registers | Compare::Pins => self.registers().map(|(name, _)| name).collect(),
            Compare::Handshakes | Compare::Control => Vec::new(),
        };
        // The two share a register, which spares ABC its every bit, until it is seen to differ.
        loop {
            match self.verdict(&self.verilog(mutant, compare, &shared)?, compare.seconds())? {
                Verdict::Equal => return Ok(true),
                Verdict::Differs(group @ 1..) => drop(shared.remove(group - 1)),
                Verdict::Differs(0) | Verdict::Undecided => return Ok(false),
            }
        }
    }

    /// Their names and widths.
    fn registers(&self) -> impl Iterator<Item = (&str, usize)> {
        let ports = self.step.ports.iter().filter(|port| port.name.starts_with("ff_"));
        ports.filter_map(|port| Some((port.name.strip_suffix("_Q")?, port.width)))
    }

    fn verdict(&self, miter: &str, seconds: u64) -> Result<Verdict> {
        let script = template::render("mutation/miter.ys", ())?;
        self.memo.value(&cache::key([&self.key, miter, &script]), || {
            let work = Scratch::new()?;
            let step = work.path().join("step.il");
            fs::copy(self.folder.join("step.il"), &step).cannot("write", &step)?;
            output::write(work.path().join("miter.v"), miter)?;
            yosys(work.path(), &script)?;

            let mut abc = tools::command("yosys-abc")?;
            abc.args(["-c", &format!("read miter.aig; strash; scleanup -c; pdr -T {seconds}")]);
            let log = process::run(abc.current_dir(work.path()), process::minutes(10))?;
            let failure = log.lines().find(|line| line.contains("was asserted"));
            let group = failure.and_then(|line| {
                line.split_whitespace().skip_while(|word| *word != "Output").nth(1)?.parse().ok()
            });
            match group {
                Some(group) => Ok(Verdict::Differs(group)),
                None if log.contains("Property proved") => Ok(Verdict::Equal),
                None if log.contains("UNDECIDED") => Ok(Verdict::Undecided),
                None => Err(failed!("ABC gave no verdict:\n{log}")),
            }
        })
    }

    /// The first group of signals is what `compare` names. For [`Compare::Pins`], each shared
    /// register's next value follows as a group of its own.
    fn verilog(&self, mutant: &Mutant, compare: Compare, shared: &[&str]) -> Result<String> {
        let is_register = |port: &Port| port.name.starts_with("ff_");
        let is_cut = |port: &Port| port.name.starts_with("cut_");
        let is_control = |port: &Port| port.width < 8;
        let is_compared = |port: &Port| match compare {
            Compare::Registers => true,
            Compare::Handshakes => is_control(port) && !is_register(port) && !is_cut(port),
            Compare::Control => is_control(port),
            Compare::Pins => is_cut(port) || !is_register(port),
        };
        let mut cuts = self.step.ports.iter().filter(|port| is_cut(port));
        let engine = cuts.find_map(|port| port.name.strip_suffix("_out_valid"));
        let offer = |port: &Port| {
            let channel = port.name.strip_prefix(engine?)?.strip_suffix("_data")?;
            Some(format!("{}{channel}_valid", engine?)).filter(|_| compare == Compare::Pins)
        };
        let describe = |port: &Port| {
            context! {
                name => port.name, width => port.width, reset => port.name.starts_with("ff_reset_"),
                apart => is_cut(port) && !is_compared(port), offer => offer(port),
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
        let registers = self.registers().map(|(name, width)| {
            let flagged = compare == Compare::Pins && width >= 64;
            context! { name, width, flagged, apart => !shared.contains(&name) }
        });
        let mut groups = vec![ports(&|port| !port.is_input && is_compared(port))];
        if compare == Compare::Pins {
            let next = |name: &&str| ports(&|port| port.name.strip_suffix("_D") == Some(name));
            groups.extend(shared.iter().map(next));
        }
        let values = context! {
            engine, groups, mutant => mutant.index, select => SELECT, reset => self.reset,
            registers => registers.collect::<Vec<_>>(),
            inputs => ports(&|port| port.is_input && !is_register(port)),
            outputs => ports(&|port| !port.is_input),
        };
        template::render("mutation/miter.v", values)
    }
}
