//! How three other tools read some Verilog: each runs the delivered testbench of the shipped core.

use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::catalogue::Core;
use crate::delivery::{Trace, testbench};
use crate::output::{self, Scratch};
use crate::process::{self, minutes};
use crate::rtl::Rtl;
use crate::{Result, tools};

/// The cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reader {
    Icarus,
    /// Yosys's own Verilog reader and `synth`, then Icarus on the gates.
    Synthesis,
    /// With random initial values.
    Verilator,
}

pub struct Readings {
    folder: Scratch,
    top: String,
    /// The title of each scene, with the cycle after its last.
    scenes: Vec<(String, usize)>,
}

impl Readings {
    pub fn new(core: &Core, shipped: &Rtl) -> Result<Self> {
        let (trace, folder) = (Trace::record(core, shipped)?, Scratch::new()?);
        let vectors = testbench::vectors(&trace.layout, &trace.scenes)?;
        output::write(folder.path().join("tb.v"), testbench::source(shipped, &vectors, false)?)?;
        output::write(folder.path().join(testbench::vectors_path(&shipped.top)), vectors)?;
        let scenes = trace.scenes.iter().scan(0, |end, scene| {
            *end += scene.frames.len();
            Some((scene.title.clone(), *end))
        });
        Ok(Self { folder, top: shipped.top.clone(), scenes: scenes.collect() })
    }

    /// The first reader that rejects the Verilog or in which any output ever differs from the
    /// shipped core's, and the title of the scene in which it does.
    pub fn misbehaviour(&self, rtl: &Rtl) -> Result<Option<(Reader, &str)>> {
        rtl.write(self.folder.path())?;
        for reader in [Reader::Icarus, Reader::Synthesis, Reader::Verilator] {
            let said =
                self.said(reader, &rtl.files.keys().map(String::as_str).collect::<Vec<_>>())?;
            if !said.lines().any(|line| line.starts_with("PASS: ")) {
                let cycle =
                    said.split("FAIL: cycle ").nth(1).and_then(|rest| rest.split(',').next());
                let cycle = cycle.and_then(|cycle| cycle.parse().ok()).unwrap_or(0);
                let scene = self.scenes.iter().find(|(_, end)| cycle < *end);
                return Ok(Some((reader, scene.map_or("", |(title, _)| title))));
            }
        }
        Ok(None)
    }

    /// What the testbench prints, or else the first tool that fails.
    fn said(&self, reader: Reader, files: &[&str]) -> Result<String> {
        let (top, bench) = (&self.top, format!("{}_tb", self.top));
        let tool = |name: &str, arguments: &[&str], files: &[&str]| {
            let mut command = tools::command(name)?;
            command.args(arguments).args(files).env_remove("MAKEFLAGS");
            Ok::<_, crate::Error>(command)
        };
        let icarus =
            |files| tool("iverilog", &["-g2005", "-o", "tb.vvp", "-s", &bench, "tb.v"], files);
        let steps = match reader {
            Reader::Icarus => vec![icarus(files)?, tool("vvp", &["-n", "tb.vvp"], &[])?],
            Reader::Synthesis => {
                let script =
                    format!("synth -top {top} -noabc; splitnets; write_verilog -noattr gates.v");
                let synthesize = tool("yosys", &["-q", "-p", &script], files)?;
                vec![synthesize, icarus(&["gates.v"])?, tool("vvp", &["-n", "tb.vvp"], &[])?]
            }
            Reader::Verilator => {
                // Its runtime is compiled only the first time.
                let objects = ["verilated.o", "verilated_threads.o", "verilated_timing.o"];
                let built = objects
                    .iter()
                    .filter(|name| self.folder.path().join("obj_dir").join(name).exists());
                let built: String = built.map(|name| format!(" --old-file={name}")).collect();
                let make = format!("OPT_FAST=-O0 OPT_GLOBAL=-O0{built}");
                let flags =
                    "--binary -Wno-fatal -o tb --output-split 0 --inline-mult 1 tb.v --top-module";
                let flags: Vec<_> =
                    flags.split(' ').chain([&*bench, "-MAKEFLAGS", &make]).collect();
                let mut run = Command::new(self.folder.path().join("obj_dir/tb"));
                run.args(["+verilator+rand+reset+2", "+verilator+seed+197"]);
                vec![tool("verilator", &flags, files)?, run]
            }
        };
        let mut said = String::new();
        for mut step in steps {
            let finished = process::capture(step.current_dir(self.folder.path()), minutes(10))?;
            said = format!("{}{}", finished.stdout, finished.stderr);
            if !finished.success() {
                break;
            }
        }
        Ok(said)
    }
}
