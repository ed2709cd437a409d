use std::path::PathBuf;

use serde_json::json;

use crate::rtl::Rtl;
use crate::{Result, catalogue, output};

/// Write a core's self-contained Verilog
///
/// The top module is bluedael_<CORE>, and every other module's name starts with that, so the files
/// of several cores can share a folder. No tool is needed.
#[derive(clap::Args)]
pub struct Args {
    /// A name from `bluedael cores`
    core: String,

    /// The folder to write to; it is created if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let core = catalogue::find(&args.core)?;
    let paths = Rtl::shipped(core)?.write(&args.output)?;
    let files: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    if json {
        output::json(&json!({ "core": core.name, "top": core.top(), "files": files }))
    } else {
        output::line(files.join("\n"))
    }
}
