//! Finds tools: the pinned ones that `bluedael setup` installs, and the user's own.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::programs::{on_path, search, user_path};
use crate::setup::{self, Group, LIBERTY};
use crate::{Context, Result, cache, process, refused};

/// Tools that come from `PATH`, and what to do when one is not there.
const OWN: &[(&str, &str)] = &[
    ("bsc", "install the Bluespec compiler, release 2025.07"),
    ("bluetcl", "install the Bluespec compiler, release 2025.07"),
    ("sta", "install OpenSTA (Debian's package is opensta)"),
    ("c++", "install a C++ compiler"),
    ("cc", "install a C compiler"),
    ("riscv64-unknown-elf-gcc", "install GCC for RISC-V (Debian's gcc-riscv64-unknown-elf)"),
    ("svd2rust", "install it with `cargo install --locked svd2rust`"),
    ("make", "install make"),
    ("git", "install git"),
];

/// What `bluedael setup` installs for the commands.
pub const PINNED: [&str; 7] =
    ["yosys", "sby", "boolector", "bitwuzla", "yices-smt2", "verilator", "iverilog"];

/// The programs that are offered on a user's `PATH`: these, and those whose names go on after a `-`
/// or a `_`, such as `yosys-abc`. What they depend on, such as Python and make, is not.
const OFFERED: [&str; 14] = [
    "yosys",
    "sby",
    "boolector",
    "bitwuzla",
    "yices",
    "verilator",
    "iverilog",
    "vvp",
    "cocotb",
    "fusesoc",
    "mypy",
    "peakrdl",
    "ruff",
    "yowasp",
];

/// These would point a pinned tool at another installation's files.
const FOREIGN_VARIABLES: [&str; 3] = ["VERILATOR_ROOT", "PYTHONHOME", "PYTHONPATH"];

/// The folders whose `bin` holds the pinned tools. `$BLUEDAEL_TOOLS` names one to use instead.
fn prefixes() -> Result<Vec<PathBuf>> {
    match env::var_os("BLUEDAEL_TOOLS").filter(|prefix| !prefix.is_empty()) {
        Some(prefix) => Ok(vec![path::absolute(&prefix).cannot("find", &prefix)?]),
        None => {
            Ok([Group::Dev.installed()?, Group::Main.installed()?].into_iter().flatten().collect())
        }
    }
}

fn pinned_path() -> Result<Vec<PathBuf>> {
    Ok(prefixes()?.into_iter().map(|prefix| prefix.join("bin")).collect())
}

/// Where a tool is. The error says how to get it.
pub fn find(name: &str) -> Result<PathBuf> {
    if let Some((_, advice)) = OWN.iter().find(|(own, _)| *own == name) {
        return on_path(name).ok_or_else(|| refused!("{name} is not on PATH: {advice}"));
    }
    let flag = if Group::Main.installed()?.is_some() { " --dev" } else { "" };
    search(pinned_path()?, name)
        .ok_or_else(|| refused!("{name} is not installed: run `bluedael setup{flag}`"))
}

/// A value for `PATH`: the pinned tools' folders, then `rest`.
pub fn joined_path(rest: &[PathBuf]) -> Result<OsString> {
    env::join_paths(pinned_path()?.iter().chain(rest)).context("cannot put the tools on PATH")
}

/// A folder for a user's `PATH`. It has a script for each offered program, which runs it as
/// [`command`] does.
pub(crate) fn launchers() -> Result<PathBuf> {
    let quoted = |path: &OsStr| {
        let parts: Vec<_> = path.as_bytes().split(|&byte| byte == b'\'').collect();
        [b"'", &parts.join(&br"'\''"[..])[..], b"'"].concat()
    };
    let start = format!(
        "#!/bin/sh\nunset {}\nexport PYTHONNOUSERSITE=1 PATH=",
        FOREIGN_VARIABLES.join(" ")
    );
    let start = [start.as_bytes(), &quoted(&joined_path(&[])?), b":\"$PATH\"\nexec "].concat();
    let mut scripts = BTreeMap::new();
    for folder in pinned_path()? {
        for entry in fs::read_dir(&folder).cannot("list", &folder)? {
            let path = entry.cannot("list", &folder)?.path();
            let name = path.file_name().unwrap_or_default().display().to_string();
            let family = name.split(['-', '_']).next().unwrap_or_default();
            if OFFERED.contains(&family) && !name.ends_with(".py") {
                let script = [&start, &quoted(path.as_os_str()), &b" \"$@\"\n"[..]].concat();
                scripts.entry(name).or_insert(script);
            }
        }
    }
    cache::sealed_entry(&format!("tools/path-{}", cache::key(scripts.values())), |folder| {
        scripts.iter().try_for_each(|(name, text)| setup::write_script(&folder.join(name), text))
    })
}

/// A command for a tool, with the pinned tools first on its `PATH`.
pub fn command(name: &str) -> Result<Command> {
    let mut command = Command::new(find(name)?);
    command.env("PATH", joined_path(&user_path())?);
    for variable in FOREIGN_VARIABLES {
        command.env_remove(variable);
    }
    command.env("PYTHONNOUSERSITE", "1");
    Ok(command)
}

/// The first line of what a tool says about its version.
pub fn version(name: &str) -> Result<String> {
    let flag = match name {
        "bsc" => "-v",
        "iverilog" | "yosys" => "-V",
        "sta" => "-version",
        _ => "--version",
    };
    let said = process::run(command(name)?.arg(flag), process::minutes(1))?;
    Ok(said.lines().next().unwrap_or_default().trim().to_owned())
}

/// The Nangate45 cell library.
pub fn liberty() -> Result<PathBuf> {
    let mut places = prefixes()?.into_iter().map(|prefix| prefix.join(LIBERTY));
    places
        .find(|path| path.is_file())
        .ok_or_else(|| refused!("the cell library is not installed: run `bluedael setup`"))
}
