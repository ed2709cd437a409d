//! The examples, copied out of the project and run as their users run them.

use std::env;
use std::path::Path;

use bluedael::output::Scratch;
use bluedael::process::{self, minutes};
use bluedael::{Context, Result, assets, failed, testing, tools};

fn passes(example: &str) -> Result<()> {
    let scratch = Scratch::new()?;
    assets::extract(example, scratch.path())?;
    let folders = [Path::new(env!("CARGO_BIN_EXE_bluedael")), &tools::find("iverilog")?]
        .map(|program| program.with_file_name(""));
    let own = env::var_os("PATH").unwrap_or_default();
    let path =
        env::join_paths(folders.into_iter().chain(env::split_paths(&own))).context("PATH")?;

    let mut make = tools::command("make")?;
    make.current_dir(scratch.path()).env("PATH", path).env("LIBRARY", testing::root().join("bsv"));
    let said = process::run(&mut make, minutes(20))?;
    if said.lines().any(|line| line == "PASS") {
        Ok(())
    } else {
        Err(failed!("no PASS in:\n{said}"))
    }
}

#[test]
fn the_verilog_example_passes() -> Result<()> {
    passes("examples/verilog")
}

#[test]
fn the_bluespec_example_passes() -> Result<()> {
    if testing::have("bsc") { passes("examples/bluespec") } else { Ok(()) }
}
