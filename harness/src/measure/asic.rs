//! Standard cells: Yosys and ABC for area, OpenSTA for the period.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use minijinja::context;
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::Flow;
use super::breakdown::{FLOP_ATTRIBUTE, Netlist, Unit};
use super::design::{Design, Statistics, TIME_LIMIT, identifier, read_json, run_yosys};
use crate::output::{self, Scratch};
use crate::{Context, Result, failed, process, refused, template, tools};

/// The area of Nangate45's NAND2_X1, in square microns.
const NANGATE_GATE: f64 = 0.798;
/// Any period would do: the result is this less the slack.
const PROBE_NS: f64 = 20.0;

fn abc_script(flow: Flow) -> String {
    let (mapper, sizing) = match flow {
        Flow::Speed => ("&get -n\n&dch\n&nf\n&put", "upsize\ndnsize"),
        Flow::Fast => ("dch\nmap -G 250", "upsize\ndnsize"),
        _ => ("dch\namap -m", "dnsize"),
    };
    format!("strash\n{mapper}\ntopo\nbuffer -p -N 10\n{sizing}\n")
}

pub struct Library {
    /// `None` for Nangate45, which is not looked for until it is needed.
    path: Option<PathBuf>,
    /// The area of one gate equivalent, in the library's unit.
    pub gate_area: f64,
    driving_cell: String,
}

impl Library {
    pub const DRIVING_CELL: &str = "BUF_X1";

    pub fn nangate45() -> Self {
        Self { path: None, gate_area: NANGATE_GATE, driving_cell: Self::DRIVING_CELL.into() }
    }

    /// A gate equivalent is the library's smallest two-input NAND, found by mapping one.
    pub fn from_file(path: &Path, driving_cell: &str) -> Result<Self> {
        identifier(driving_cell)?;
        let found = path.canonicalize().cannot("read", path)?;
        let library = Self { path: Some(found), gate_area: 0.0, driving_cell: driving_cell.into() };
        let work = Scratch::new()?;
        library.prepare(work.path(), Flow::Area)?;
        let probe = work.path().join("probe.v");
        output::write(
            &probe,
            "module probe(input a, b, output y); assign y = ~(a & b); endmodule",
        )?;
        let script = format!(
            "synth -noabc -top probe; {MAP_GATES}; tee -q -o stat.json stat -json -liberty cells.lib"
        );
        tools::find("yosys")?;
        let area = run_yosys(work.path(), &script, &[probe])
            .and_then(|()| Statistics::read(&work.path().join("stat.json")));
        match area.map(|statistics| statistics.area) {
            Ok(gate_area) if gate_area > 0.0 => Ok(Self { gate_area, ..library }),
            _ => Err(refused!(
                "{} is not a Liberty file that Yosys can map a NAND gate to",
                path.display()
            )),
        }
    }

    /// Puts the library and ABC's inputs into a work folder, under the names that the scripts use.
    fn prepare(&self, work: &Path, flow: Flow) -> Result<()> {
        output::write(work.join("map.abc"), abc_script(flow))?;
        output::write(
            work.join("map.constr"),
            format!("set_driving_cell {}\nset_load 1.0\n", self.driving_cell),
        )?;
        symlink(self.path.clone().map_or_else(tools::liberty, Ok)?, work.join("cells.lib"))
            .cannot("write in", work)
    }
}

const MAP_GATES: &str =
    "abc -liberty cells.lib -constr map.constr -script map.abc; opt_clean -purge";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mapping {
    pub ge: u64,
    /// `None` without OpenSTA.
    pub period_ps: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub critical_path: Vec<Step>,
}

/// A cell on the critical path, or a port at one of its ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub arrival_ps: u64,
    pub cell: String,
    /// The signal that it drives, if that still has a name from the source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signal: Option<String>,
}

/// A design on its way to one library. Its work files last as long as it does.
pub struct Asic<'a> {
    pub design: &'a Design,
    library: &'a Library,
    work: Scratch,
    front: OnceLock<Result<()>>,
}

impl<'a> Asic<'a> {
    pub fn new(design: &'a Design, library: &'a Library) -> Result<Self> {
        Ok(Self { design, library, work: Scratch::new()?, front: OnceLock::new() })
    }

    fn folder(&self, name: impl ToString, flow: Flow) -> Result<PathBuf> {
        let folder = self.work.path().join(name.to_string());
        self.library.prepare(&folder, flow)?;
        Ok(folder)
    }

    /// Flattens the design and maps its flops, once for all of ABC's scripts. The script reads the result.
    fn flattened(&self) -> Result<String> {
        let top = &self.design.top;
        let script = format!(
            "synth -flatten -noabc -nordff -top {top}; dfflibmap -liberty cells.lib; opt_clean -purge; write_rtlil front.il"
        );
        self.front
            .get_or_init(|| self.design.yosys(&self.folder("front", Flow::Area)?, &script))
            .clone()?;
        Ok(format!(
            "read_liberty -lib cells.lib; read_rtlil ../front/front.il; hierarchy -top {top}"
        ))
    }

    pub fn map(&self, flow: Flow) -> Result<Mapping> {
        let work = self.folder(flow, flow)?;
        let script = [
            &self.flattened()?,
            MAP_GATES,
            "tee -q -o stat.json stat -json -liberty cells.lib",
            "splitnets -ports; opt_clean -purge; write_verilog -noattr -noexpr -simple-lhs net.v",
        ];
        run_yosys(&work, &script.join("; "), &[])?;
        let statistics = Statistics::read(&work.join("stat.json"))?;
        if let Some(cell) = statistics
            .num_cells_by_type
            .keys()
            .find(|cell| cell.starts_with('$') && *cell != "$scopeinfo")
        {
            return Err(refused!(
                "{} needs {cell}, which this flow cannot map to the library",
                self.design.top
            ));
        }
        let ge = (statistics.area / self.library.gate_area).round() as u64;
        if tools::find("sta").is_err() {
            return Ok(Mapping { ge, period_ps: None, critical_path: Vec::new() });
        }
        let (period_ps, critical_path) = self.time(&work)?;
        Ok(Mapping { ge, period_ps: Some(period_ps), critical_path })
    }

    fn time(&self, work: &Path) -> Result<(u64, Vec<Step>)> {
        let Design { top, clock, .. } = self.design;
        let netlist = fs::read_to_string(work.join("net.v")).cannot("read", "the netlist")?;
        let pattern = format!(r"input ({});", clock.as_deref().unwrap_or("(?i:[ap]?clk)"));
        let port = Regex::new(&pattern)
            .context("the clock's name")?
            .captures(&netlist)
            .map(|found| found[1].to_owned());
        let script = template::render(
            "measure/timing.tcl",
            context! { top, clock => port, probe_ns => PROBE_NS },
        )?;
        output::write(work.join("timing.tcl"), script)?;
        if port.is_none() && (clock.is_some() || self.has_flops()?) {
            return Err(refused!(
                "{top} has no input called {}: name its clock with --clock",
                clock.as_deref().unwrap_or("clk, pclk or aclk")
            ));
        }
        let report = process::run(
            tools::command("sta")?.current_dir(work).args(["-no_splash", "timing.tcl"]),
            TIME_LIMIT,
        )?;
        let paths = report.split("Startpoint:").filter_map(|path| Some((slack(path)?, path)));
        let (slack, path) = paths
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .ok_or_else(|| failed!("OpenSTA found no path in {top}:\n{report}"))?;
        Ok((picoseconds(PROBE_NS - slack), steps(path, &netlist)))
    }

    /// In the flattened design, only flops are library cells.
    fn has_flops(&self) -> Result<bool> {
        let front = self.work.path().join("front/front.il");
        Ok(fs::read_to_string(&front).cannot("read", &front)?.contains("  cell \\"))
    }

    /// Maps each module by itself with the `area` script.
    pub fn breakdown(&self) -> Result<Vec<Unit>> {
        let (top, work) = (&self.design.top, self.folder(Flow::Breakdown, Flow::Area)?);
        let flatten: String =
            self.design.units.iter().map(|unit| format!("flatten {unit}; ")).collect();
        let script = format!(
            "hierarchy -top {top}; proc; {flatten}synth -noabc -nordff -top {top}; read_liberty -lib cells.lib; \
             dfflibmap -liberty cells.lib; opt_clean -purge; setattr -set {FLOP_ATTRIBUTE} 1 t:* t:$* %d; {MAP_GATES}; write_json net.json"
        );
        self.design.yosys(&work, &script)?;
        Ok(read_json::<Netlist>(&work.join("net.json"))?.units(top, self.library.gate_area))
    }

    /// For each output that follows an input within a cycle, those inputs.
    pub fn combinational_paths(&self, outputs: &[&str]) -> Result<BTreeMap<String, Vec<String>>> {
        let work = self.folder("paths", Flow::Area)?;
        let mut script = format!("{}; splitnets; cd {}", self.flattened()?, self.design.top);
        for output in outputs {
            script += &format!("; select -write {output}.txt o:{output} %cie* i:* %i");
        }
        run_yosys(&work, &script, &[])?;
        let mut paths = BTreeMap::new();
        for &output in outputs {
            let list = fs::read_to_string(work.join(format!("{output}.txt")))
                .cannot("read", "Yosys's selection")?;
            let mut inputs: Vec<_> =
                list.lines().filter_map(|line| Some(line.split_once('/')?.1.to_owned())).collect();
            inputs.sort();
            paths.extend((!inputs.is_empty()).then(|| (output.to_owned(), inputs)));
        }
        Ok(paths)
    }

    /// The netlist that [`map`](Self::map) made, and models of its cells whose flops start at zero.
    /// Its ports are split into bits.
    pub fn gate_level(&self, flow: Flow) -> Result<[PathBuf; 2]> {
        let work = self.work.path().join(flow.to_string());
        run_yosys(
            &work,
            "read_liberty -ignore_miss_func cells.lib; setundef -zero -init; write_verilog -noattr cells.v",
            &[],
        )?;
        Ok(["net.v", "cells.v"].map(|file| work.join(file)))
    }
}

fn picoseconds(nanoseconds: f64) -> u64 {
    (1000.0 * nanoseconds).round() as u64
}

fn slack(path: &str) -> Option<f64> {
    path.lines().find(|line| line.contains(" slack ("))?.split_whitespace().next()?.parse().ok()
}

/// Reads OpenSTA's lines of the form `0.051 0.134 v _23_/Z (XOR2_X1)`.
fn steps(path: &str, netlist: &str) -> Vec<Step> {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^\s*[\d.-]+\s+([\d.]+) [v^] (\S+) \((\S+)\)").expect("a valid pattern")
    });
    let arrival = path.split("data arrival time").next().unwrap_or_default();
    let lines: Vec<_> = LINE.captures_iter(arrival).map(|line| line.extract::<3>().1).collect();
    let instance = |point: &str| point.rsplit_once('/').map(|(instance, _)| instance.to_owned());
    let step = |(index, &[arrival, point, cell]): (usize, &[&str; 3])| {
        let signal = match point.rsplit_once('/') {
            // A flop's clock pin comes before its output.
            Some((name, _))
                if index == 0 && instance(lines.get(1)?[1]).as_deref() == Some(name) =>
            {
                return None;
            }
            Some((name, pin)) => {
                named_net(netlist, name, "Q").or_else(|| named_net(netlist, name, pin))
            }
            None => Some(point.replace('\\', "")),
        };
        Some(Step { arrival_ps: picoseconds(arrival.parse().ok()?), cell: cell.to_owned(), signal })
    };
    lines.iter().enumerate().filter_map(step).collect()
}

/// The net on an instance's pin, unless Yosys made its name up.
fn named_net(netlist: &str, instance: &str, pin: &str) -> Option<String> {
    let connections = netlist.split_once(&format!(" {instance} (\n"))?.1.split_once(");")?.0;
    let net = connections
        .split_once(&format!(".{pin}("))?
        .1
        .split_once(')')?
        .0
        .trim()
        .trim_start_matches('\\');
    (!net.starts_with('_')).then(|| net.to_owned())
}
