//! The examples, copied out of the project and run as their users run them.

use std::env;
use std::path::Path;

use bluedael::output::Scratch;
use bluedael::process::{self, minutes};
use bluedael::{Result, assets, failed, testing, tools};

/// Runs `make` in a folder of `examples/`.
pub fn passes(example: &str) -> Result<()> {
    output_of(example, &[]).map(drop)
}

/// The same with these variables set. Returns what it printed.
pub fn output_of(example: &str, variables: &[(&str, &Path)]) -> Result<String> {
    let scratch = Scratch::new()?;
    assets::extract("examples", scratch.path())?;
    let mut folders = vec![Path::new(env!("CARGO_BIN_EXE_bluedael")).with_file_name("")];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let path = tools::joined_path(&folders)?;

    let mut make = tools::command("make")?;
    make.current_dir(scratch.path().join(example));
    make.env("PATH", path).env("LIBRARY", testing::root().join("bsv"));
    make.envs(variables.iter().copied());
    let said = process::run(&mut make, minutes(20))?;
    if said.lines().any(|line| line == "PASS") {
        Ok(said)
    } else {
        Err(failed!("no PASS in:\n{said}"))
    }
}

#[test]
fn the_verilog_example_passes() -> Result<()> {
    passes("verilog")
}

#[test]
fn the_bluespec_example_passes() -> Result<()> {
    if testing::have("bsc") { passes("bluespec") } else { Ok(()) }
}
