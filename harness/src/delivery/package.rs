//! The files of a delivery. Nothing in them depends on the time, the machine or a path.

use std::collections::BTreeMap;
use std::fs;

use minijinja::context;

use super::evidence::Evidence;
use super::manifest::{self, Manifest};
use super::{datasheet, folder, testbench};
use crate::catalogue::{Core, Interface};
use crate::measure::Flow;
use crate::output::Scratch;
use crate::prove::{self, Job};
use crate::rtl::Rtl;
use crate::sim::Layout;
use crate::{Context, Result, assets, bluespec, cache, process, template, tools, vectors};

/// Contents by path.
pub type Files = BTreeMap<String, Vec<u8>>;

const RELEASE: &str = env!("CARGO_PKG_VERSION");
const TOOLS: [&str; 5] = ["yosys", "sby", "boolector", "iverilog", "verilator"];

/// The files that follow from the Verilog and the testbench's vectors, with nothing being run.
pub fn fixed_files(core: &Core, rtl: &Rtl, jobs: &[Job], bench_vectors: &str) -> Result<Files> {
    let top = &rtl.top;
    let sources: Vec<_> = rtl.files.keys().map(|name| format!("rtl/{name}")).collect();
    let (bench, bench_data) = (testbench::source_path(top), testbench::vectors_path(top));
    let values = context! { core, top, sources, bench, vectors => bench_data, release => RELEASE, manuals => Interface::of(core)?.manuals };
    let mut texts: Vec<_> = sources.iter().cloned().zip(rtl.files.values().cloned()).collect();
    texts.extend([
        ("LICENSE".into(), assets::text("LICENSE")?),
        ("README.md".into(), template::render("delivery/README.md", &values)?),
        ("files.f".into(), sources.join("\n") + "\n"),
        (format!("{top}.core"), template::render("delivery/fusesoc.core", &values)?),
        (bench, testbench::source(rtl, bench_vectors, false)?),
        (bench_data, bench_vectors.into()),
        ("vectors/acvp-registration.json".into(), format!("{:#}\n", vectors::registration(core))),
    ]);
    if let Some(map) = &core.registers {
        let software = [
            "driver/bluedael.c",
            "driver/bluedael.h",
            "driver/bluedael_regs.h",
            "regs/bluedael.rdl",
        ]
        .map(String::from);
        for path in
            software.into_iter().chain(["md", "xml"].map(|kind| format!("regs/{map}.{kind}")))
        {
            texts.push((path.clone(), assets::text(&path)?));
        }
    }
    let mut files: Files =
        texts.into_iter().map(|(path, text)| (path, text.into_bytes())).collect();
    let formal = Scratch::new()?;
    prove::write(jobs, formal.path())?;
    for path in folder::list(formal.path())? {
        files.insert(
            format!("formal/{path}"),
            fs::read(formal.path().join(&path)).cannot("read", path)?,
        );
    }
    Ok(files)
}

pub fn assemble(core: &Core, rtl: &Rtl, evidence: Evidence) -> Result<(Files, Manifest)> {
    let Evidence { results, jobs, trace, suites, paths } = evidence;
    let mut files =
        fixed_files(core, rtl, &jobs, &testbench::vectors(&trace.layout, &trace.scenes)?)?;
    files.extend(
        suites.into_iter().map(|(name, text)| (format!("vectors/{name}"), text.into_bytes())),
    );

    for path in Interface::of(core)?.manuals {
        files.insert(path.clone(), assets::bytes(&path)?);
    }

    let mut tools = TOOLS
        .into_iter()
        .chain(core.configuration.map(|_| "bsc"))
        .map(|tool| Ok((tool.to_owned(), tools::version(tool)?)))
        .collect::<Result<BTreeMap<_, _>>>()?;
    tools.extend(results.figures.tools.clone());
    let mut manifest = Manifest {
        format: manifest::FORMAT.into(),
        version: manifest::VERSION,
        core: core.name.clone(),
        top: rtl.top.clone(),
        configuration: core.configuration,
        bluedael: RELEASE.into(),
        source_commit: source_commit(),
        rtl_edited: !bluespec::original(core).is_ok_and(|original| original == *rtl),
        tools,
        files: BTreeMap::new(),
        results,
    };
    let period_ps =
        manifest.results.figures.asic.get(&Flow::Area).and_then(|mapping| mapping.period_ps);
    files.insert(
        format!("constraints/{}.sdc", rtl.top),
        constraints(core, &trace.layout, period_ps)?.into_bytes(),
    );
    files.insert(
        "datasheet.html".into(),
        datasheet::render(core, rtl, &manifest, &trace, &paths)?.into_bytes(),
    );

    manifest.files =
        files.iter().map(|(path, bytes)| (path.clone(), cache::sha256(bytes))).collect();
    let json = serde_json::to_string_pretty(&manifest).context("cannot write JSON")? + "\n";
    files.insert(manifest::FILE.into(), json.into_bytes());
    Ok((files, manifest))
}

/// The SDC file, for a core whose period was measured or not.
pub fn constraints(core: &Core, layout: &Layout, period_ps: Option<u64>) -> Result<String> {
    let ports: Vec<_> = layout
        .ports
        .iter()
        .map(
            |(port, _)| context! { name => port.name, input => port.is_input, width => port.width },
        )
        .collect();
    // A quarter more than was measured leaves a tenth of the period at each port.
    let period_ns = period_ps.map(|ps| (ps * 5 / 4).div_ceil(100) as f64 / 10.0);
    template::render(
        "delivery/constraints.sdc",
        context! { interface => Interface::of(core)?, top => core.top(), clock => layout.clock, ports, period_ps, period_ns },
    )
}

/// Of the embedded assets, or else of the checkout that they are read from.
fn source_commit() -> Option<String> {
    assets::source_commit().map(str::to_owned).or_else(|| {
        let mut git = tools::command("git").ok()?;
        git.current_dir(assets::root()?).args([
            "describe",
            "--always",
            "--dirty",
            "--abbrev=40",
            "--exclude=*",
        ]);
        Some(process::run(&mut git, process::minutes(1)).ok()?.trim().to_owned())
    })
}
