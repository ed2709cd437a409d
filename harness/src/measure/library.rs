//! A standard-cell library, in one Liberty file or several.

use std::fs;
use std::io::Read;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use regex::bytes::Regex;

use super::Flow;
use super::yosys::{self, Statistics, VERILOG, identifier};
use crate::catalogue::joined;
use crate::output::{self, Scratch};
use crate::{Context, Result, progress, refused, tools};

/// The area of Nangate45's NAND2_X1, in square microns.
const NANGATE_GATE: f64 = 0.798;
const NANGATE_WIRE_LOAD: &str = "5K_hvratio_1_1";

fn abc_script(flow: Flow) -> String {
    let (mapper, sizing) = match flow {
        Flow::Speed => ("&get -n\n&dch\n&nf\n&put", "upsize\ndnsize"),
        Flow::Fast => ("dch\nmap -G 250", "upsize\ndnsize"),
        _ => ("dch\namap -m", "dnsize"),
    };
    format!("strash\n{mapper}\ntopo\nbuffer -p -N 10\n{sizing}\n")
}

pub struct Library {
    /// Plain copies of a user's files. `None` for Nangate45, which is not looked for until it is needed.
    copies: Option<Scratch>,
    /// What the scripts call its files.
    pub(super) names: Vec<String>,
    /// The area of one gate equivalent, in the library's unit.
    pub gate_area: f64,
    driving_cell: String,
    /// Its default wire-load model, which only old versions of OpenSTA apply unasked.
    pub(super) wire_load: Option<String>,
}

impl Library {
    pub const DRIVING_CELL: &str = "BUF_X1";

    pub fn nangate45() -> Self {
        Self {
            copies: None,
            names: vec![file_name(0)],
            gate_area: NANGATE_GATE,
            driving_cell: Self::DRIVING_CELL.into(),
            wire_load: Some(NANGATE_WIRE_LOAD.into()),
        }
    }

    /// A gate equivalent is the library's smallest two-input NAND, found by mapping one.
    pub fn from_file(path: &Path, driving_cell: &str) -> Result<Self> {
        Self::from_files(&[path.to_owned()], driving_cell)
    }

    /// As [`from_file`](Self::from_file), for a library in parts. Nangate45 if there are none.
    pub(crate) fn from_files(paths: &[PathBuf], driving_cell: &str) -> Result<Self> {
        if paths.is_empty() {
            return Ok(Self::nangate45());
        }
        identifier(driving_cell)?;
        let pattern = |text: &str| Regex::new(&format!("(?-u){text}")).expect("a valid pattern");
        let driver = pattern(&format!(r#"\bcell\s*\(\s*"?{driving_cell}"?\s*\)"#));
        let default = pattern(r#"(?m)^\s*default_wire_load\s*:\s*"?([\w.+-]+)"?\s*;"#);
        let (copies, mut has_driver, mut wire_load) = (Scratch::new()?, false, None);
        for (index, path) in paths.iter().enumerate() {
            let text = plain_text(path)?;
            has_driver |= driver.is_match(&text);
            let named = || Some(String::from_utf8_lossy(&default.captures(&text)?[1]).into_owned());
            wire_load = wire_load.or_else(named);
            output::write(copies.path().join(file_name(index)), text)?;
        }
        let library = Self {
            copies: Some(copies),
            names: (0..paths.len()).map(file_name).collect(),
            gate_area: 0.0,
            driving_cell: driving_cell.into(),
            wire_load,
        };
        let shown = joined(&paths.iter().map(|path| path.display()).collect::<Vec<_>>(), ", ");
        tools::find("yosys")?;
        let gate_area = library.nand_area().ok().filter(|&area| area > 0.0).ok_or_else(|| {
            refused!("{shown} is not a Liberty file that Yosys can map a NAND gate to")
        })?;
        if !has_driver && driving_cell != Self::DRIVING_CELL {
            return Err(refused!("--driving-cell: {shown} has no cell called {driving_cell}"));
        } else if !has_driver {
            progress::note(format_args!(
                "warning: {shown} has no {driving_cell}, so gates are sized for inputs of unlimited \
                 strength: name a buffer with --driving-cell"
            ));
        }
        Ok(Self { gate_area, ..library })
    }

    fn nand_area(&self) -> Result<f64> {
        let work = Scratch::new()?;
        self.prepare(work.path(), Flow::Area)?;
        let probe = work.path().join("probe.v");
        output::write(
            &probe,
            "module probe(input a, b, output y); assign y = ~(a & b); endmodule",
        )?;
        let script = format!(
            "synth -noabc -top probe; {}; tee -q -o stat.json stat -json {}",
            self.map_gates(),
            self.flags()
        );
        yosys::run(work.path(), VERILOG, &script, &[probe])?;
        Ok(Statistics::read(&work.path().join("stat.json"))?.area)
    }

    /// Puts the library and ABC's inputs into a work folder, under the names that the scripts use.
    pub(super) fn prepare(&self, work: &Path, flow: Flow) -> Result<()> {
        output::write(work.join("map.abc"), abc_script(flow))?;
        output::write(
            work.join("map.constr"),
            format!("set_driving_cell {}\nset_load 1.0\n", self.driving_cell),
        )?;
        self.names.iter().try_for_each(|name| {
            let copy = self.copies.as_ref().map(|copies| copies.path().join(name));
            symlink(copy.map_or_else(tools::liberty, Ok)?, work.join(name)).cannot("write in", work)
        })
    }

    /// Names the files to a Yosys command.
    pub(super) fn flags(&self) -> String {
        self.names.iter().map(|name| format!("-liberty {name}")).collect::<Vec<_>>().join(" ")
    }

    /// Yosys commands that read the files.
    pub(super) fn read(&self, flag: &str) -> String {
        let commands = self.names.iter().map(|name| format!("read_liberty {flag} {name}"));
        commands.collect::<Vec<_>>().join("; ")
    }

    pub(super) fn map_gates(&self) -> String {
        format!("abc {} -constr map.constr -script map.abc; opt_clean -purge", self.flags())
    }
}

fn file_name(index: usize) -> String {
    if index == 0 { "cells.lib".into() } else { format!("cells{index}.lib") }
}

fn plain_text(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).cannot("read", path)?;
    if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("gz")) {
        return Ok(bytes);
    }
    let mut text = Vec::new();
    MultiGzDecoder::new(&bytes[..]).read_to_end(&mut text).cannot("unpack", path)?;
    Ok(text)
}
