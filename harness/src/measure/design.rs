//! Verilog to be measured, and running Yosys on it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::catalogue::Core;
use crate::output::Scratch;
use crate::rtl::Rtl;
use crate::verilog::Module;
use crate::{Context, Result, process, refused, tools};

/// For one run of one tool. The largest unrolled cores take a few minutes.
pub const TIME_LIMIT: Duration = process::minutes(120);

pub struct Design {
    /// What reports call it.
    pub name: String,
    pub top: String,
    /// The clock port, if it is not one of the usual names.
    pub clock: Option<String>,
    /// Modules that the breakdown takes whole, with their submodules, which may share gates.
    pub units: Vec<String>,
    files: Vec<PathBuf>,
    _folder: Option<Scratch>,
}

impl Design {
    pub fn from_rtl(core: &Core, rtl: &Rtl) -> Result<Self> {
        let folder = Scratch::new()?;
        let files = rtl.write(folder.path())?;
        let is_unit = |module: &Module| module.port("x").and(module.port("y")).is_some();
        let units: Vec<_> =
            rtl.modules()?.into_iter().filter(is_unit).map(|module| module.name).collect();
        units.iter().try_for_each(|name| identifier(name))?;
        Ok(Self {
            name: core.name.clone(),
            top: rtl.top.clone(),
            clock: None,
            units,
            files,
            _folder: Some(folder),
        })
    }

    /// Anyone's Verilog. It is read once here, so that a mistake in it counts as bad input.
    pub fn from_files(top: &str, clock: Option<&str>, files: &[PathBuf]) -> Result<Self> {
        [Some(top), clock].into_iter().flatten().try_for_each(identifier)?;
        let locate = |file: &PathBuf| {
            File::open(file).and_then(|_| path::absolute(file)).cannot("read", file)
        };
        let files = files.iter().map(locate).collect::<Result<_>>()?;
        let design = Self {
            name: top.into(),
            top: top.into(),
            clock: clock.map(Into::into),
            units: Vec::new(),
            files,
            _folder: None,
        };
        design.yosys(Scratch::new()?.path(), &format!("hierarchy -check -top {top}")).map_err(
            |error| {
                let log = error.to_string();
                refused!(
                    "Yosys cannot read {top}: {}",
                    log.lines().rfind(|line| line.contains("ERROR")).unwrap_or(&log)
                )
            },
        )?;
        Ok(design)
    }

    /// Reads the Verilog and runs `script` in `work`. File names are arguments, never script text.
    pub fn yosys(&self, work: &Path, script: &str) -> Result<()> {
        run_yosys(work, script, &self.files)
    }
}

pub fn run_yosys(work: &Path, script: &str, verilog: &[PathBuf]) -> Result<()> {
    let mut yosys = tools::command("yosys")?;
    yosys
        .current_dir(work)
        .env("TMPDIR", ".")
        .args(["-q", "-f", "verilog -sv", "-p", script])
        .args(verilog);
    process::run(&mut yosys, TIME_LIMIT).map(drop)
}

/// Without the compiler's name and path, which follow it.
pub fn yosys_version() -> Result<String> {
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
