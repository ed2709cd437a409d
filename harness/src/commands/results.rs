use serde_json::json;

use crate::results::{self, Store};
use crate::{Result, catalogue, output, parallel, progress};

/// In a checkout: regenerate docs/results.md and its plot
///
/// Figures are kept in results/ under the hash of each core's Verilog, so only cores that have
/// changed are measured again. Each core's entry in the catalogue says what is measured.
#[derive(clap::Args)]
pub struct Args {
    /// Measure nothing, and leave out the cores whose figures are out of date
    #[arg(long)]
    stored_only: bool,

    /// How many flows run at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let store = Store::of_checkout()?;
    let mut outdated = Vec::new();
    for core in catalogue::listed()? {
        let missing = store.missing(core, store.declared_flows(core))?;
        if !missing.is_empty() {
            let verb = if args.stored_only { "out of date" } else { "measuring" };
            progress::note(format_args!(
                "{verb}: {} ({})",
                core.name,
                catalogue::joined(&missing, ", ")
            ));
            if !args.stored_only {
                store.record(core, &missing, args.jobs.unwrap_or_else(parallel::default_jobs))?;
            }
            outdated.push(&core.name);
        }
    }
    for (path, text) in results::render(&store)? {
        output::write(store.root.join(path), text)?;
    }
    let files = [results::PAGE, results::PLOT];
    if json {
        output::json(&json!({ "files": files, "outdated": outdated }))
    } else {
        output::line(files.join("\n"))
    }
}
