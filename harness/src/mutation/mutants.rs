//! Draws mutants with Yosys's `mutate`, and writes them as Verilog.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};

use minijinja::context;
use serde::Serialize;

use super::memo::{Memo, read};
use crate::catalogue::Core;
use crate::prove::{self, Subject};
use crate::rtl::Rtl;
use crate::{Context, Result, cache, failed, output, process, refused, template, tools};

/// The signal that chooses among several mutants by their indices. Any other value chooses none.
pub const SELECT: &str = "mutation_select";
pub const SELECT_WIDTH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Region {
    /// Cells outside the units whose result is narrower than a byte, other than bitwise NOT and XOR.
    Control,
    /// The other cells outside the units.
    Datapath,
    /// Inside an S-box or a mixing network.
    Unit,
}

impl Region {
    pub fn name(self) -> &'static str {
        match self {
            Self::Control => "control",
            Self::Datapath => "datapath",
            Self::Unit => "unit",
        }
    }
}

/// One bit of one port of one cell: stuck, inverted, or inverted by another bit of the port.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mutant {
    /// From 1.
    pub index: usize,
    pub region: Region,
    pub module: String,
    /// The Yosys command that makes it.
    pub command: String,
    /// The line of the module's shipped file, where Yosys knows it.
    pub line: Option<usize>,
    /// The signal at the mutated bit, where it has a name.
    pub wire: Option<String>,
}

impl Mutant {
    /// Reads a line of `mutate -list`. There is no mutant for a clock, which the proofs take to be
    /// one signal, or for a flip-flop's output, which would take the register's name from it.
    fn parse(index: usize, region: Region, line: &str) -> Option<Self> {
        let port = argument(line, "-port")?;
        if ["CLK", "clk", "Q"].contains(&port) {
            return None;
        }
        let command = line.split(" -wire ").next()?.split(" -src ").next()?;
        let place = argument(line, "-cell")?.split_once(".v:");
        let place = place.or_else(|| line.rsplit_once(".v:")).map(|(_, place)| place);
        Some(Self {
            index,
            region,
            module: argument(line, "-module")?.to_owned(),
            command: command.to_owned(),
            line: place.and_then(|place| place.split(['$', '.']).next()?.parse().ok()),
            wire: argument(line, "-wire").map(str::to_owned),
        })
    }

    pub fn file(&self) -> String {
        format!("{}.v", self.module)
    }

    /// The command that makes it only while [`SELECT`] is its index.
    pub fn selectable(&self) -> String {
        format!("{} -ctrl {SELECT} {SELECT_WIDTH} {}\n", self.command, self.index)
    }
}

impl Display for Mutant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [mode, port, bit] =
            ["-mode", "-port", "-portbit"].map(|flag| argument(&self.command, flag).unwrap_or("?"));
        write!(f, "{} ({}): {mode} of {port}[{bit}]", self.index, self.region.name())?;
        self.wire.iter().try_for_each(|wire| write!(f, ", in {wire},"))?;
        write!(f, " at {}", self.file())?;
        self.line.iter().try_for_each(|line| write!(f, ":{line}"))
    }
}

fn argument<'a>(command: &'a str, flag: &str) -> Option<&'a str> {
    command.split(' ').skip_while(|word| *word != flag).nth(1)
}

/// A core as Yosys holds it, ready to be mutated.
pub struct Netlist<'a> {
    memo: &'a Memo,
    shipped: Rtl,
    /// The modules that may be mutated,
    modules: BTreeSet<String>,
    /// and those of them that are in no unit.
    outside: BTreeSet<String>,
    /// Has `prepared.il`, and a list of mutations for each region.
    folder: PathBuf,
    /// Stands for `prepared.il`.
    pub key: String,
    pub mutants: Vec<Mutant>,
}

impl<'a> Netlist<'a> {
    pub fn draw(core: &Core, count: usize, seed: u32, memo: &'a Memo) -> Result<Self> {
        let shipped = Rtl::shipped(core)?;
        let jobs = prove::plan(core, &shipped)?;
        let own = if core.is_engine() { Subject::Engine } else { Subject::Peripheral };
        let module = |file: &String| file.trim_end_matches(".v").to_owned();
        let own_jobs = jobs.iter().filter(|job| job.subject == own);
        let outside: BTreeSet<_> = own_jobs.flat_map(|job| job.rtl.keys().map(module)).collect();

        // Yosys cannot write a module back with its parameters. Its instances' pins are still mutated.
        let (mutable, kept): (Vec<_>, Vec<_>) = shipped.files.keys().partition(|file| {
            let has_parameters = shipped.files[*file].split_whitespace().any(|w| w == "parameter");
            !has_parameters && (core.is_engine() || outside.contains(&module(file)))
        });
        let modules: BTreeSet<_> = mutable.into_iter().map(module).collect();

        // Enough for one region to supply every mutant that it is asked for, less those left out.
        let pool = count + 20;
        let script = template::render(
            "mutation/prepare.ys",
            context! { kept, modules, outside, pool, seed },
        )?;
        let folder = memo.folder(&cache::key([&script, &shipped.cache_key()]), |folder| {
            shipped.write(folder)?;
            yosys(folder, &script)
        })?;
        let key = cache::key([read(&folder.join("prepared.il"))?]);
        let mut netlist =
            Self { memo, shipped, modules, outside, folder, key, mutants: Vec::new() };
        netlist.mutants = netlist.deal(count).map_err(|error| error.within(&core.name))?;
        Ok(netlist)
    }

    /// Takes from the regions in turn.
    fn deal(&self, count: usize) -> Result<Vec<Mutant>> {
        let mut piles = Vec::new();
        for region in [Region::Control, Region::Datapath, Region::Unit] {
            let list = read(&self.folder.join(format!("{}.list", region.name())))?;
            let pile: Vec<_> = list.lines().filter_map(|l| Mutant::parse(0, region, l)).collect();
            piles.push(pile.into_iter());
        }
        let mut mutants = Vec::new();
        while mutants.len() < count {
            let before = mutants.len();
            mutants.extend(piles.iter_mut().filter_map(Iterator::next));
            if mutants.len() == before {
                return Err(refused!("there are only {before} mutants to draw"));
            }
        }
        let numbered = (1..=count).zip(mutants);
        Ok(numbered.map(|(index, mutant)| Mutant { index, ..mutant }).collect())
    }

    pub fn top(&self) -> &str {
        &self.shipped.top
    }

    /// Runs Yosys commands on the prepared design, once. They write into the folder that is returned.
    pub fn run(&self, commands: &str) -> Result<PathBuf> {
        self.memo.folder(&cache::key([&self.key, commands]), |folder| {
            let prepared = folder.join("prepared.il");
            fs::copy(self.folder.join("prepared.il"), &prepared).cannot("write", &prepared)?;
            yosys(folder, &format!("read_rtlil prepared.il\n{commands}"))?;
            fs::remove_file(&prepared).cannot("remove", &prepared)
        })
    }

    /// The core, with `modules` as Yosys writes them after `commands`.
    fn written(&self, commands: &str, modules: &BTreeSet<String>) -> Result<Rtl> {
        let write =
            |module| format!("select {module}\nwrite_verilog -noattr -selected {module}.v\n");
        let folder =
            self.run(&modules.iter().map(write).fold(commands.to_owned(), |a, b| a + &b))?;
        let mut rtl = self.shipped.clone();
        for file in modules.iter().map(|module| format!("{module}.v")) {
            rtl.files.insert(file.clone(), read(&folder.join(file))?);
        }
        Ok(rtl)
    }

    /// The control: the core as Yosys writes it, with no mutation.
    pub fn unmutated(&self) -> Result<Rtl> {
        self.written("", &self.modules)
    }

    /// The text of one mutant's file.
    pub fn alone(&self, mutant: &Mutant) -> Result<String> {
        let modules = BTreeSet::from([mutant.module.clone()]);
        let mut rtl = self.written(&format!("{}\n", mutant.command), &modules)?;
        rtl.files.remove(&mutant.file()).ok_or_else(|| failed!("Yosys wrote no {}", mutant.file()))
    }

    /// The core with [`SELECT`] as a new input.
    pub fn behind_a_port(&self, mutants: &[Mutant]) -> Result<Rtl> {
        self.written(&mutants.iter().map(Mutant::selectable).collect::<String>(), &self.modules)
    }

    /// The core with [`SELECT`] as an undriven wire of each mutated module, none of which is a unit's.
    pub fn behind_a_wire(&self, mutants: &[&Mutant]) -> Result<Rtl> {
        let modules: BTreeSet<_> = mutants.iter().map(|mutant| &mutant.module).collect();
        let wires =
            modules.iter().map(|name| format!("add -wire {SELECT} {SELECT_WIDTH} {name}\n"));
        let commands: String = wires.chain(mutants.iter().map(|m| m.selectable())).collect();
        self.written(&commands, &self.outside)
    }

    /// The modules in no unit and no inner engine.
    pub fn outside(&self) -> &BTreeSet<String> {
        &self.outside
    }
}

pub fn yosys(folder: &Path, script: &str) -> Result<()> {
    output::write(folder.join("script.ys"), script)?;
    let mut command = tools::command("yosys")?;
    process::run(command.args(["-q", "script.ys"]).current_dir(folder), process::minutes(10))
        .map(drop)
}
