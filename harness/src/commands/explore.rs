use std::path::PathBuf;

use serde::Serialize;

use crate::explore::{self, Path, Target};
use crate::generate::{Choices, Configuration, Stages};
use crate::measure::{Flow, Library};
use crate::{Result, output, parallel, progress, refused};

/// Search for the pipeline with the most throughput per area (needs bsc)
///
/// Standaert's optimal pipeline search. It starts from the deepest pipeline that the configuration
/// allows, tries each way of removing one register level, and goes on from the best while that
/// improves. Every candidate is built, simulated and synthesized, but none is proved: the report
/// ends with the `generate` command for the winner.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// area, speed or fast for standard cells; ecp5-routed or ecp5-logic-routed for place and
    /// route, where the default S-box is composite
    #[arg(long, default_value = "speed", hide_possible_values = true)]
    flow: Flow,

    /// Your own cell library, instead of Nangate45: a .lib or .lib.gz file. Repeat it for several
    #[arg(long, value_name = "FILE")]
    liberty: Vec<PathBuf>,

    /// The cell of that library that drives the inputs while gates are sized
    #[arg(long, value_name = "CELL", default_value = Library::DRIVING_CELL, requires = "liberty")]
    driving_cell: String,

    /// Stop after this many candidates, and report the best so far
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    max_candidates: Option<u16>,

    /// How many candidates are measured at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,

    #[command(flatten)]
    choices: Choices,
}

const EXAMPLES: &str = "\
Examples:
  bluedael explore
  bluedael explore loop --flow ecp5-logic-routed --sbox-levels 5
  bluedael explore unrolled --no-backpressure --liberty my_cells.lib";

#[derive(Serialize)]
struct Report {
    flow: Flow,
    #[serde(flatten)]
    path: Path,
}

pub fn run(args: Args, json: bool) -> Result<()> {
    if !args.liberty.is_empty() && Target::ROUTED.contains(&args.flow) {
        return Err(refused!("--liberty is for standard cells, not the flow {}", args.flow));
    }
    let library = Library::from_files(&args.liberty, &args.driving_cell)?;
    let target = Target::new(args.flow, library)?;
    let start = explore::deepest(args.choices.configuration(&Stages::default(), target.sbox())?)?;
    target.find_tools()?;

    let score = |candidate: Configuration| {
        let note = |score: &_| {
            progress::note(explore::progress_line(&candidate.default_name(), score));
        };
        target.score(candidate).inspect(note)
    };
    let jobs = args.jobs.unwrap_or_else(parallel::default_jobs);
    let path = explore::search(start, args.max_candidates.map(usize::from), jobs, score)?;
    match json {
        true => output::json(&Report { flow: args.flow, path }),
        false => output::line(explore::describe(&path)),
    }
}
