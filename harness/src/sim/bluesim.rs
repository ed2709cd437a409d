//! Builds a core's Bluespec source, inside a generated bench, into a Bluesim program.
//!
//! Bluesim keeps unlocked global state and takes over signals, so it runs as a [`Child`].

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde_json::json;

use super::{Child, Layout};
use crate::bluespec::{self, Target};
use crate::catalogue::Core;
use crate::output::Scratch;
use crate::{Context, Result, cache, failed, output, process, progress, tools};

const BENCH: &str = include_str!("../../assets/sim/BluesimBench.bsv");
const MAIN: &str = include_str!("../../assets/sim/bluesim_main.cpp");
const METHODS: &str = include_str!("../../assets/sim/bluesim_methods.tcl");
const LIMIT: Duration = process::minutes(30);
const CXX_FLAGS: &str = "-std=c++11 -w -O0 -pthread";

pub fn open(core: &Core, layout: &Layout, vcd: Option<&Path>) -> Result<Child> {
    let mut command = Command::new(build(core, layout)?);
    command.args(vcd);
    Child::start("Bluesim", command, layout, Duration::from_secs(super::patience().into()))
}

/// A search path for bsc, relative to a folder beside `packages`.
fn search_path(packages: &[PathBuf]) -> String {
    let names = packages.iter().filter_map(|folder| folder.file_name());
    names.map(|name| format!("../{}:", name.display())).chain(["+".to_owned()]).collect()
}

fn build(core: &Core, layout: &Layout) -> Result<PathBuf> {
    let _spinner = progress::spinner(format_args!("building {} with Bluesim", core.name));
    let packages = bluespec::packages(core)?;
    let compiled = bluespec::compile(&packages, &[&core.bsv], Target::Bluesim)?;
    let key = cache::key([
        &search_path(&compiled),
        &format!("{layout:?}"),
        BENCH,
        MAIN,
        METHODS,
        CXX_FLAGS,
    ]);
    let entry = cache::sealed_entry(&format!("bluesim/{}-{key}", core.name), |entry| {
        let scratch = Scratch::beside(&compiled[0])?;
        let work = scratch.path();
        output::write(work.join("methods.tcl"), METHODS)?;
        let mut bluetcl = tools::command("bluetcl")?;
        bluetcl.args(["methods.tcl", &search_path(&compiled), &format!("mk{}", core.bsv)]);
        let report = process::run(bluetcl.current_dir(work), LIMIT)?;
        let (library, methods) = report.split_once('\n').unwrap_or_default();
        let library = Path::new(library).join("Bluesim");

        let bench = bench(core, &packages.closure(&[&core.bsv])?, layout, methods)?;
        let packages = packages.with("BluesimBench", bench);
        let compiled = bluespec::compile(&packages, &["BluesimBench"], Target::Bluesim)?;
        // With `true` for a compiler, bsc only writes the C++, which is cheaper to compile as one file.
        // The debug flag stops it from stripping a library that is then not there.
        let mut link = tools::command("bsc")?;
        link.args(["+RTS", "-K256M", "-RTS", "-sim", "-bug-debug", "-p", &search_path(&compiled)]);
        link.args(["-e", "mkBluesimBench"]);
        process::run(link.env_remove("BSC_OPTIONS").env("CXX", "true").current_dir(work), LIMIT)?;

        output::write(work.join("all.cpp"), one_source(work)?)?;
        let mut compile = tools::command("c++")?;
        compile
            .args(CXX_FLAGS.split(' '))
            .args(layout.cxx_macros())
            .arg("-I")
            .arg(&library)
            .arg("all.cpp");
        compile.args(["libbskernel.a", "libbsprim.a"].map(|name| library.join(name)));
        process::run(compile.arg("-o").arg(entry.join("bluesim")).current_dir(work), LIMIT)
            .map(drop)
    });
    Ok(entry?.join("bluesim"))
}

/// `methods` is what bluesim_methods.tcl prints.
fn bench(core: &Core, imports: &[&str], layout: &Layout, methods: &str) -> Result<String> {
    let pin = |port: &str| {
        layout.find(port).ok_or_else(|| {
            failed!("the Verilog of {} lacks the port {port}: rebuild it", core.name)
        })
    };
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for line in methods.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [method, "gives", port] => outputs.push((pin(port)?, method, format!("shown_{port}"))),
            // An argument of no bits has no port.
            [method, "takes"] => inputs.push(json!({ "method": method, "arguments": "?" })),
            [method, "takes", ref ports @ ..] => {
                let slice = |port| {
                    let pin = pin(port)?;
                    Ok(format!(
                        "unpack(inputs[{}:{}])",
                        32 * pin.offset + pin.width - 1,
                        32 * pin.offset
                    ))
                };
                let arguments = ports.iter().copied().map(slice).collect::<Result<Vec<_>>>()?;
                inputs.push(json!({ "method": method, "arguments": arguments.join(", ") }));
            }
            _ => return Err(failed!("bluetcl said: {line}")),
        }
    }
    outputs.sort_by_key(|(pin, ..)| std::cmp::Reverse(pin.offset));
    let frame: Vec<_> = outputs.iter().map(|(.., wire)| wire.as_str()).collect();
    let describe = |(pin, method, wire): &(super::Pin, _, _)| json!({ "method": method, "wire": wire, "bits": 32 * pin.words().len() });
    let context = json!({
        "package": core.bsv,
        "imports": imports,
        // Over 64 bits, so that C is always given pointers.
        "bits": 32 * layout.words.max(3),
        "reset_bit": 32 * layout.reset.offset,
        "inputs": inputs,
        "outputs": outputs.iter().map(describe).collect::<Vec<_>>(),
        "frame": frame.join(", "),
    });
    minijinja::Environment::new()
        .render_str(BENCH, context)
        .context("cannot write the Bluesim bench")
}

fn one_source(generated: &Path) -> Result<String> {
    let mut source = String::new();
    for (index, entry) in fs::read_dir(generated).cannot("list", generated)?.enumerate() {
        let path = entry.cannot("list", generated)?.path();
        if path.extension().is_some_and(|extension| extension == "cxx") {
            // Each file has static constants under the same names.
            source += &fs::read_to_string(&path)
                .cannot("read", &path)?
                .replace("_literal_", &format!("_literal{index}_"));
        }
    }
    Ok(source + MAIN)
}
