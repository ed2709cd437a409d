//! Finds tools: the pinned ones that `bluedael setup` installs, and the user's own.

use std::env;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use crate::{Context, Result, process, refused};

/// Tools that come from `PATH`, and what to do when one is not there.
const OWN: &[(&str, &str)] = &[
    ("bsc", "install the Bluespec compiler, release 2025.07"),
    ("sta", "install OpenSTA (Debian's package is opensta)"),
    ("c++", "install a C++ compiler"),
    ("cc", "install a C compiler"),
    ("make", "install make"),
    ("git", "install git"),
];

/// The folders whose `bin` holds the pinned tools.
fn prefixes() -> Result<Vec<PathBuf>> {
    Ok(vec![env::var_os("BLUEDAEL_TOOLS").unwrap_or("/tmp/tools".into()).into()])
}

fn user_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

fn pinned_path() -> Result<Vec<PathBuf>> {
    Ok(prefixes()?.into_iter().map(|prefix| prefix.join("bin")).collect())
}

fn search(folders: Vec<PathBuf>, name: &str) -> Option<PathBuf> {
    let runs = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    folders.into_iter().map(|folder| folder.join(name)).find(runs)
}

/// Where a tool is. The error says how to get it.
pub fn find(name: &str) -> Result<PathBuf> {
    match OWN.iter().find(|(own, _)| *own == name) {
        Some((_, advice)) => {
            search(user_path(), name).ok_or_else(|| refused!("{name} is not on PATH: {advice}"))
        }
        None => search(pinned_path()?, name)
            .ok_or_else(|| refused!("{name} is not installed: run `bluedael setup`")),
    }
}

/// A command for a tool, with the pinned tools first on its `PATH`.
pub fn command(name: &str) -> Result<Command> {
    let mut command = Command::new(find(name)?);
    let path = env::join_paths([pinned_path()?, user_path()].concat());
    command.env("PATH", path.context("cannot put the tools on PATH")?);
    Ok(command)
}

/// The first line of what a tool says about its version.
pub fn version(name: &str) -> Result<String> {
    let flag = match name {
        "bsc" => "-v",
        "iverilog" | "vvp" | "yosys" => "-V",
        "sta" => "-version",
        _ => "--version",
    };
    let said = process::run(command(name)?.arg(flag), process::minutes(1))?;
    Ok(said.lines().next().unwrap_or_default().trim().to_owned())
}

/// The Nangate45 cell library.
pub fn liberty() -> Result<PathBuf> {
    let mut places = prefixes()?.into_iter().map(|prefix| prefix.join("nangate45.lib"));
    places
        .find(|path| path.is_file())
        .ok_or_else(|| refused!("the cell library is not installed: run `bluedael setup`"))
}
