use std::path::PathBuf;

use serde_json::json;

use crate::delivery::Examination;
use crate::{Error, Result, output, parallel, prove};

/// Verify a delivery: its files, its proofs, its testbench and what its manifest says
///
/// The folder's scripts and specification must be those of the release that made it. That
/// release's proofs are run, and every newer one that applies. No script of the folder is run, and
/// nothing is written to it.
#[derive(clap::Args)]
pub struct Args {
    /// A folder that `deliver` or `generate` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// How many proofs run at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,

    /// Authenticate the files and list the jobs, but run none, and give no verdict
    #[arg(long)]
    list: bool,
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let options = prove::Options {
        jobs: args.jobs.unwrap_or_else(parallel::default_jobs),
        ..Default::default()
    };
    let reported = |error: Error| match error {
        Error::Failed(_) if json => {
            output::json(&json!({ "ok": false, "error": error.to_string() })).err().unwrap_or(error)
        }
        _ => error,
    };
    let examination = Examination::on_paper(&args.folder).map_err(reported)?;
    if args.list {
        let jobs: Vec<_> = examination.tasks.iter().map(|task| &task.job).collect();
        let rows = jobs.iter().map(|job| vec![job.name.clone(), job.statement.clone()]);
        return match json {
            true => output::json(&jobs),
            false => output::line(output::table(&rows.collect::<Vec<_>>())),
        };
    }
    let findings = examination.run(&options).map_err(reported)?;
    if json {
        let mut report = json!(findings);
        report["ok"] = true.into();
        return output::json(&report);
    }
    let (checked, release) = (&findings.checked, findings.release);
    let origin = match (checked.configuration, checked.rtl_is_shipped) {
        (Some(chosen), _) => {
            format!("was held to the configuration of `{}`", chosen.command(&checked.core))
        }
        (None, true) => format!("is the one that release {release} ships"),
        (None, false) => format!("is NOT the one that release {release} ships"),
    };
    output::line(format_args!(
        "PASS: {} is a sound delivery of {}: {} files, {} proofs with their witnesses, its vectors, \
         its cycle counts, and {} cycles of the testbench.\n\
         Its Verilog {origin}.\n\
         Not verified: {}.",
        args.folder.display(),
        checked.core,
        checked.files,
        checked.proofs.len(),
        checked.testbench.cycles,
        findings.not_verified.join("; ")
    ))?;
    match checked.unlisted.first() {
        Some(first) => output::line(format_args!(
            "Not part of it, and not checked: {} more files, such as {first}.",
            checked.unlisted.len()
        )),
        None => Ok(()),
    }
}
