//! Makes the record by which later releases will know this one's deliveries.

use super::package;
use crate::catalogue::{self, Bridge, Core};
use crate::release::{Edition, Insides, Record, Shipped, VERSION};
use crate::rtl::Rtl;
use crate::{Result, assets, cache, refused};

/// All that the planner and a delivery's templates read, but for the bridges' Verilog and the memory maps.
const FOLDERS: [&str; 6] = [
    Bridge::FOLDER,
    "catalogue/interfaces",
    "catalogue/ipxact",
    "formal",
    "harness/assets/delivery",
    "harness/assets/prove",
];

/// Of the checkout's commit.
pub(crate) fn record_of_today() -> Result<Record> {
    let commit = package::source_commit().filter(|commit| !commit.ends_with("-dirty"));
    let commit =
        commit.ok_or_else(|| refused!("a release is a commit: commit your changes first"))?;
    let cores = catalogue::all()?.iter().map(shipped).collect::<Result<_>>()?;
    let mut record = Record {
        version: VERSION.into(),
        commit,
        outlined: false,
        cores,
        files: Default::default(),
    };
    let mut paths = assets::list("regs")?;
    paths.retain(|path| path.ends_with(".xml"));
    let bridges = Bridge::all()?.iter().map(|bridge| format!("rtl/{}", bridge.name()));
    for folder in bridges.chain(FOLDERS.map(String::from)) {
        paths.extend(assets::list(&folder)?);
    }
    for path in paths {
        record.files.insert(path.clone(), assets::text(&path)?);
    }
    Ok(record)
}

fn shipped(core: &Core) -> Result<Shipped> {
    let files = Rtl::shipped(core)?.files;
    Ok(Shipped {
        entry: core.clone(),
        verilog: files.iter().map(|(name, text)| (name.clone(), cache::sha256(text))).collect(),
        insides: Insides::of(files.values()),
        copies: package::copy_hashes(Edition::Today, core)?,
    })
}
