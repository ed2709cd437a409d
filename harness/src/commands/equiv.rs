use super::prove::{Running, run_jobs};
use crate::catalogue::links;
use crate::prove::{Purpose, Solver};
use crate::{Result, catalogue};

/// Prove two engines equivalent on the sizes and directions that they share
///
/// Both go into one SymbiYosys miter, whatever their latencies, widths and stalls, and the proof has
/// no bound on time. With more than two, each is proved against the next.
#[derive(clap::Args)]
pub struct Args {
    /// Names from `bluedael cores`
    #[arg(num_args = 2.., required_unless_present = "catalogue", conflicts_with = "catalogue", value_name = "CORE")]
    cores: Vec<String>,

    /// Prove pairs that link every engine of the catalogue
    #[arg(long, group = "catalogue")]
    all: bool,

    /// Prove pairs that link one engine of each generator
    #[arg(long, group = "catalogue")]
    generators: bool,

    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let pairs = if args.all {
        links::all()?
    } else if args.generators {
        links::generators()?
    } else {
        let cores = args.cores.iter().map(|name| catalogue::find(name));
        cores.collect::<Result<Vec<_>>>()?.windows(2).map(|pair| [pair[0], pair[1]]).collect()
    };
    let plan = |purpose: Purpose| {
        let mut jobs = Vec::new();
        for &[a, b] in &pairs {
            let planned = purpose.plan_equivalence([a, b])?;
            jobs.extend(planned.into_iter().map(|job| (format!("{} = {}", a.name, b.name), job)));
        }
        Ok(jobs)
    };
    run_jobs(plan, args.running, Solver::Bitwuzla, json)
}
