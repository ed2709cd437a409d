//! The delivered testbench, which replays a [`Trace`](super::Trace), and running it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use minijinja::{Value, context};

use super::Simulation;
use super::trace::Scene;
use crate::output::{self, Scratch};
use crate::rtl::Rtl;
use crate::sim::Layout;
use crate::{Result, failed, process, template, tools};

pub(super) const TEMPLATE: &str = "delivery/testbench.v";
const TIME_LIMIT: Duration = process::minutes(60);
/// A row's first field counts the cycles that it stands for, in this many hex digits.
const REPEAT_DIGITS: usize = 2;

#[derive(Clone, Copy)]
pub enum Simulator {
    Icarus,
    Verilator,
}

pub fn source_path(top: &str) -> String {
    format!("tb/{top}_tb.v")
}

pub fn vectors_path(top: &str) -> String {
    format!("tb/{top}_vectors.hex")
}

/// The text of the vector file: a row for each run of equal cycles.
pub fn vectors(layout: &Layout, scenes: &[Scene]) -> Result<String> {
    let row = |repeat: usize, frame: &[u32]| {
        let fields: String =
            layout.ports.iter().map(|(_, pin)| format!("_{}", pin.hex(frame))).collect();
        format!("{repeat:0REPEAT_DIGITS$x}{fields}")
    };
    let scene = |scene: &Scene| {
        let runs = scene
            .frames
            .chunk_by(|a, b| a == b)
            .flat_map(|run| run.chunks((1 << (4 * REPEAT_DIGITS)) - 1));
        context! { title => scene.title, values => scene.values, rows => runs.map(|run| row(run.len(), &run[0])).collect::<Vec<_>>() }
    };
    let names: Vec<_> = layout.ports.iter().map(|(port, _)| &port.name).collect();
    let scenes: Vec<_> = scenes.iter().map(scene).collect();
    template::render("delivery/vectors.hex", context! { names, scenes })
}

/// The testbench for a vector file. With `split_ports`, it suits a netlist whose ports are single bits.
pub fn source(rtl: &Rtl, vectors: &str, split_ports: bool) -> Result<String> {
    let layout = Layout::new(&rtl.top_module()?)?;
    template::render(TEMPLATE, template_values(&rtl.top, &layout, vectors, split_ports))
}

pub(super) fn template_values(
    top: &str,
    layout: &Layout,
    vectors: &str,
    split_ports: bool,
) -> Value {
    let mut width = 0;
    let mut ports: Vec<Value> = Vec::new();
    for (port, _) in layout.ports.iter().rev() {
        ports.insert(0, context! { name => port.name, input => port.is_input, width => port.width, low => width });
        width += port.width.next_multiple_of(4);
    }
    let rows =
        vectors.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("//")).count();
    let vectors = vectors_path(top);
    context! { top, clock => layout.clock, ports, rows, vectors, split_ports, repeat_low => width, repeat_width => 4 * REPEAT_DIGITS }
}

/// Runs the testbench on the Verilog, or on a `netlist` of it.
pub fn run(
    simulator: Simulator,
    rtl: &Rtl,
    netlist: Option<&[PathBuf]>,
    vectors: &str,
) -> Result<Simulation> {
    let scratch = Scratch::new()?;
    let (work, top, bench) = (scratch.path(), format!("{}_tb", rtl.top), source_path(&rtl.top));
    output::write(work.join(&bench), source(rtl, vectors, netlist.is_some())?)?;
    output::write(work.join(vectors_path(&rtl.top)), vectors)?;
    rtl.write(&work.join("rtl"))?;
    let design = netlist.map_or_else(
        || rtl.files.keys().map(|name| Path::new("rtl").join(name)).collect(),
        <[_]>::to_vec,
    );

    let (name, mut build, mut simulate) = match simulator {
        Simulator::Icarus => {
            let (mut build, mut simulate) = (tools::command("iverilog")?, tools::command("vvp")?);
            build.args(["-g2005", "-o", "tb.vvp", "-s", &top]);
            simulate.args(["-n", "tb.vvp"]);
            ("icarus", build, simulate)
        }
        Simulator::Verilator => {
            let mut build = tools::command("verilator")?;
            build.args([
                "--binary",
                "-Wall",
                // A user may keep several modules in one file.
                "-Wno-DECLFILENAME",
                "-o",
                "tb",
                "--output-split",
                "0",
                "--top-module",
                &top,
            ]);
            build.args(["-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0"]).env_remove("MAKEFLAGS");
            ("verilator", build, std::process::Command::new(work.join("obj_dir/tb")))
        }
    };
    let subject = if netlist.is_some() { "netlist" } else { "rtl" };
    let fails = |why: &str| failed!("the testbench fails on the {subject} in {name}: {why}");
    process::run(build.arg(&bench).args(design).current_dir(work), TIME_LIMIT)
        .map_err(|error| fails(&error.to_string()))?;
    let finished = process::capture(simulate.current_dir(work), TIME_LIMIT)?;
    let cycles = finished
        .stdout
        .lines()
        .find_map(|line| line.strip_prefix("PASS: ")?.split(' ').next()?.parse().ok());
    match cycles.filter(|_| finished.success()) {
        Some(cycles) => Ok(Simulation {
            subject: subject.into(),
            simulator: name.into(),
            cycles,
            status: "PASS".into(),
        }),
        None if finished.status.is_none() => Err(fails("out of time")),
        None => Err(fails(
            finished
                .stdout
                .lines()
                .find(|line| line.starts_with("FAIL"))
                .unwrap_or(&finished.tail()),
        )),
    }
}
