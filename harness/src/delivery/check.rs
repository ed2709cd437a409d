//! Verifies a delivery. Of the folder's files, only the Verilog and the testbench's vectors ever
//! reach a tool; every script, the testbench and the specification are this command's own.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::testbench::{self, Simulator};
use super::{Manifest, Proof, Simulation, check_origin, evidence, folder};
use crate::catalogue::Configuration;
use crate::catalogue::{Core, joined};
use crate::rtl::Rtl;
use crate::{Context, Result, failed, progress, prove};

/// How many faulty files an error names.
const MAX_NAMED: usize = 10;

#[derive(Serialize)]
pub struct Checked {
    pub core: String,
    /// Of a generated core: what its Verilog was held to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub configuration: Option<Configuration>,
    pub files: usize,
    /// Files in the folder that the delivery neither lists nor uses.
    pub unlisted: Vec<String>,
    /// Whether the Verilog is, byte for byte, what this command ships.
    pub rtl_is_shipped: bool,
    pub proofs: Vec<Proof>,
    pub testbench: Simulation,
}

pub fn check(folder: &Path, options: &prove::Options) -> Result<Checked> {
    let manifest = Manifest::read(folder)?;
    let core = manifest.entry()?;
    let unlisted = check_hashes(folder, &manifest)?;
    progress::note(format_args!("hashes: PASS, {} files", manifest.files.len()));

    let as_failure = |error| failed!("{error}");
    let rtl = Rtl::from_folder(core, &folder.join("rtl")).map_err(as_failure)?;
    if core.configuration.is_some() {
        check_nothing_is_left_out(core, &rtl)?;
    }
    let jobs = evidence::plan(core, &rtl).map_err(as_failure)?;
    let path = testbench::vectors_path(&rtl.top);
    if !manifest.lists(&path) {
        return Err(failed!("the manifest does not list {path}"));
    }
    let vectors =
        fs::read_to_string(folder.join(&path)).cannot("read", path).map_err(as_failure)?;
    let newer = check_origin(core, &rtl, &jobs, &vectors, &manifest)?;
    if !newer.is_empty() {
        progress::note(format_args!("also proving what the delivery lacks: {}", newer.join(", ")));
    }

    let proofs = evidence::run_proofs(&jobs, options)?;
    let testbench = testbench::run(Simulator::Icarus, &rtl, None, &vectors)?;
    if !manifest.results.simulations.contains(&testbench) {
        return Err(failed!(
            "the testbench ran for {} cycles, which is not what the manifest records",
            testbench.cycles
        ));
    }
    let rtl_is_shipped = core.configuration.is_none() && Rtl::shipped(core)? == rtl;
    Ok(Checked {
        core: core.name.clone(),
        configuration: core.configuration,
        files: manifest.files.len(),
        unlisted,
        rtl_is_shipped,
        proofs,
        testbench,
    })
}

/// A configuration that claimed less than the Verilog's ports offer would leave the rest unproved.
fn check_nothing_is_left_out(core: &Core, rtl: &Rtl) -> Result<()> {
    let top = rtl.top_module()?;
    let claimed = core.optional_ports();
    let unclaimed = claimed.iter().filter(|(port, claimed)| !claimed && top.port(port).is_some());
    let fault = |(port, _): &(&str, bool)| {
        format!("{} has the port {port}, which the manifest's configuration lacks", rtl.top)
    };
    none_of(unclaimed.map(fault).collect())
}

/// Returns the files that the manifest does not list. In `rtl`, such a file is a fault.
fn check_hashes(folder: &Path, manifest: &Manifest) -> Result<Vec<String>> {
    let present = folder::list(folder)?;
    let mut faults = Vec::new();
    for (name, recorded) in &manifest.files {
        let path = folder.join(name);
        if present.binary_search(name).is_err() {
            faults.push(format!("{name} is missing"));
        } else if !fs::symlink_metadata(&path).cannot("read", &path)?.is_file() {
            faults.push(format!("{name} is not a plain file"));
        } else if !sha256(&path).cannot("read", &path)?.eq_ignore_ascii_case(recorded) {
            faults.push(format!("{name} does not have the SHA-256 that the manifest records"));
        }
    }
    let (strays, unlisted): (Vec<_>, _) = present
        .into_iter()
        .filter(|name| !manifest.lists(name))
        .partition(|name| name.starts_with("rtl/") && !name.contains("/."));
    faults.extend(strays.iter().map(|name| format!("{name} is not in the manifest")));
    none_of(faults).map(|()| unlisted)
}

fn sha256(path: &Path) -> io::Result<String> {
    let mut hasher = Sha256::new();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(hex::encode(hasher.finalize()))
}

pub fn none_of(mut faults: Vec<String>) -> Result<()> {
    if faults.len() > MAX_NAMED {
        let more = faults.split_off(MAX_NAMED).len();
        faults.push(format!("and {more} more"));
    }
    if faults.is_empty() { Ok(()) } else { Err(failed!("{}", joined(&faults, "\n"))) }
}
