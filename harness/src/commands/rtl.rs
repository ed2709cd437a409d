use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::catalogue::{self, Bridge};
use crate::delivery::with_known_line_endings;
use crate::rtl::Rtl;
use crate::{Context, Result, output, paths, refused, release};

/// Write a core's or a bridge's self-contained Verilog
///
/// The top module is bluedael_<CORE>, and every other module's name starts with that, so the files
/// of several cores can share a folder. No tool is needed. A file that you have edited is not
/// replaced.
#[derive(clap::Args)]
pub struct Args {
    /// A name from `bluedael cores`, or a bridge: wishbone_to_apb or ahb_to_apb
    core: String,

    /// The folder to write to; it is created if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Replace edited files too
    #[arg(long)]
    force: bool,
}

/// Whether writing over a file would lose something that no release wrote.
fn is_edited(core: &str, (name, text): (&String, &String), folder: &Path) -> Result<bool> {
    let path = folder.join(name);
    if !path.is_file() {
        return Ok(false);
    }
    let records = release::records()?;
    let is_ours = |bytes: &[u8]| {
        bytes == text.as_bytes() || records.iter().any(|one| one.wrote(core, name, bytes))
    };
    Ok(with_known_line_endings(fs::read(&path).cannot("read", &path)?, is_ours).is_none())
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let (core, folder) = (args.core.as_str(), &args.output);
    let rtl = match Bridge::named(core)? {
        Some(bridge) => Rtl::of_bridge(bridge)?,
        None => Rtl::shipped(catalogue::find(core)?)?,
    };
    if paths::is_dash(folder) {
        return Err(refused!("-o names a folder, so it cannot be standard output"));
    }
    for file in rtl.files.iter().filter(|_| !args.force) {
        if is_edited(core, file, folder)? {
            return Err(refused!(
                "{} has been edited, so nothing was written; move it, or replace it with --force",
                folder.join(file.0).display()
            ));
        }
    }
    let files: Vec<_> = rtl.write(folder)?.iter().map(|path| path.display().to_string()).collect();
    if json {
        output::json(&json!({ "core": core, "top": rtl.top, "files": files }))
    } else {
        output::line(files.join("\n"))
    }
}
