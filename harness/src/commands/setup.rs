use serde_json::{Map, Value, json};

use crate::setup::Group;
use crate::{Result, output, parallel, tools};

/// Install the pinned tools in your cache folder
///
/// Installs Yosys, SymbiYosys, three solvers, Verilator, Icarus Verilog and the Nangate45 cell
/// library, without root, using micromamba, mamba or conda. It needs Linux on x86-64 with glibc 2.34
/// or later, and does nothing if the tools are there. The folder is $BLUEDAEL_CACHE, or else
/// ~/.cache/bluedael. bsc and OpenSTA are used where you have installed them; the report says
/// whether they were found.
#[derive(clap::Args)]
pub struct Args {
    /// Also install what the project's tests and linters need
    #[arg(long)]
    dev: bool,

    /// Print only a folder for PATH, which has the tools and not their Python, make or OpenSSL
    #[arg(long, conflicts_with = "json")]
    print_path: bool,
}

/// The tools that setup cannot install, and what needs each.
const OWN: [(&str, &str); 3] = [
    ("c++", "simulating with Verilator"),
    ("bsc", "Bluesim and rebuilding the Verilog"),
    ("sta", "measuring clock periods"),
];

pub fn run(args: Args, json: bool) -> Result<()> {
    let prefix = Group::Main.install()?;
    if args.dev {
        Group::Dev.install()?;
    }
    if args.print_path {
        return output::line(tools::launchers()?.display());
    }
    let version = |name: &&str| Ok((name.to_string(), json!(tools::version(name)?)));
    let mut versions =
        Map::from_iter(parallel::try_map(parallel::default_jobs(), &tools::PINNED, version)?);
    versions.extend(OWN.map(|(name, _)| (name.to_owned(), json!(tools::version(name).ok()))));
    let liberty = tools::liberty()?.display().to_string();
    if json {
        return output::json(
            &json!({ "prefix": prefix.display().to_string(), "liberty": liberty, "tools": versions }),
        );
    }
    let describe = |name: &str, version: &Value| match (
        version.as_str(),
        OWN.iter().find(|(own, _)| *own == name),
    ) {
        (None, Some((_, purpose))) => format!("NOT FOUND on PATH; needed for {purpose}"),
        (version, _) => version.unwrap_or_default().to_owned(),
    };
    let mut rows: Vec<_> = versions
        .iter()
        .map(|(name, version)| vec![name.clone(), describe(name, version)])
        .collect();
    rows.push(vec!["cell library".to_owned(), liberty]);
    output::line(output::table(&rows))
}
