//! Running Yosys. A user's paths are its arguments, and never part of a script.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Context, Result, failed, process, refused, tools};

/// For one run of one tool. The largest unrolled cores take a few minutes.
pub const TIME_LIMIT: Duration = process::minutes(120);
pub const VERILOG: &str = "verilog -sv";

/// Absolute paths, each of a file that can be read.
pub fn locate(files: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let locate = |file: &PathBuf| match file.is_dir() {
        true => Err(refused!("{} is a folder: name the files in it", file.display())),
        false => File::open(file).and_then(|_| path::absolute(file)).cannot("read", file),
    };
    files.iter().map(locate).collect()
}

/// Yosys takes even an argument for a pattern, so `ip[1]/a.v` would be `ip1/a.v`.
fn literally(path: &Path) -> OsString {
    let mut bytes = Vec::new();
    for &byte in path.as_os_str().as_bytes() {
        bytes.extend(br"\[]*?".contains(&byte).then_some(b'\\'));
        bytes.push(byte);
    }
    OsString::from_vec(bytes)
}

/// Reads `files` with `frontend`, and runs `script`.
pub fn command(frontend: &str, script: &str, files: &[PathBuf]) -> Result<Command> {
    let mut yosys = tools::command("yosys")?;
    yosys.args(["-q", "-f", frontend, "-p", script]).args(files.iter().map(|file| literally(file)));
    Ok(yosys)
}

pub fn run(work: &Path, frontend: &str, script: &str, files: &[PathBuf]) -> Result<()> {
    let mut yosys = command(frontend, script, files)?;
    process::run(yosys.current_dir(work).env("TMPDIR", "."), TIME_LIMIT).map(drop)
}

/// Runs Yosys on a user's files, so that an error of its own counts as bad input.
pub fn read(yosys: &mut Command, what: &str) -> Result<()> {
    let finished = process::capture(yosys, TIME_LIMIT)?;
    match finished.stderr.lines().rfind(|line| line.contains("ERROR")) {
        _ if finished.success() => Ok(()),
        Some(error) => Err(refused!("Yosys cannot read {what}: {error}")),
        None => Err(failed!("Yosys stopped while it read {what}:\n{}", finished.tail())),
    }
}

/// Without the compiler's name and path, which follow it.
pub fn version() -> Result<String> {
    Ok(tools::version("yosys")?.split(" (").next().unwrap_or_default().to_owned())
}

/// Refuses a name that would not stay one word in a tool's script.
pub fn identifier(name: &str) -> Result<()> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_plain && !name.is_empty() {
        Ok(())
    } else {
        Err(refused!("{name:?} is not a plain Verilog name"))
    }
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&fs::read(path).cannot("read", path)?).cannot("read", path)
}

/// The totals of Yosys's `stat -json`.
#[derive(Deserialize)]
pub struct Statistics {
    #[serde(default)]
    pub area: f64,
    pub num_cells_by_type: BTreeMap<String, u64>,
}

impl Statistics {
    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Report {
            design: Statistics,
        }
        Ok(read_json::<Report>(path)?.design)
    }
}
