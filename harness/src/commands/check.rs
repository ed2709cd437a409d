use std::path::PathBuf;

use serde_json::json;

use crate::{Error, Result, delivery, output, parallel, prove};

/// Verify a delivery: its hashes, its proofs and its testbench
///
/// The proofs are run against this command's own specification, and the folder's copy must equal
/// it. No script of the folder is run, and nothing is written to it.
#[derive(clap::Args)]
pub struct Args {
    /// A folder that `deliver` or `generate` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// How many proofs run at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let options = prove::Options {
        jobs: args.jobs.unwrap_or_else(parallel::default_jobs),
        ..Default::default()
    };
    let checked = match delivery::check(&args.folder, &options) {
        Err(error @ Error::Failed(_)) if json => {
            output::json(&json!({ "ok": false, "error": error.to_string() }))?;
            return Err(error);
        }
        outcome => outcome?,
    };
    if json {
        let mut report = json!(checked);
        report["ok"] = true.into();
        return output::json(&report);
    }
    let origin = match (checked.configuration, checked.rtl_is_shipped) {
        (Some(chosen), _) => {
            format!("was held to the configuration of `{}`", chosen.command(&checked.core))
        }
        (None, true) => "is the one that this release ships".into(),
        (None, false) => "is NOT the one that this release ships".into(),
    };
    output::line(format_args!(
        "PASS: {} is a sound delivery of {}: {} files, {} proofs, {} cycles of the testbench.\n\
         Its Verilog {origin}.",
        args.folder.display(),
        checked.core,
        checked.files,
        checked.proofs.len(),
        checked.testbench.cycles
    ))?;
    match checked.unlisted.first() {
        Some(first) => output::line(format_args!(
            "Not part of it, and not checked: {} more files, such as {first}.",
            checked.unlisted.len()
        )),
        None => Ok(()),
    }
}
