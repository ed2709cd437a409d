use super::prove::{Running, run_jobs};
use crate::prove::{Purpose, Solver};
use crate::{Result, catalogue};

/// Prove two engines equivalent on the sizes and directions that they share
///
/// Both go into one SymbiYosys miter, whatever their latencies, widths and stalls, and the proof has
/// no bound on time. With more than two, each is proved against the next.
#[derive(clap::Args)]
pub struct Args {
    /// Names from `bluedael cores`
    #[arg(num_args = 2.., required = true, value_name = "CORE")]
    cores: Vec<String>,

    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let plan = |purpose: Purpose| {
        let mut jobs = Vec::new();
        for (a, b) in args.cores.iter().zip(&args.cores[1..]) {
            let planned = purpose.plan_equivalence([catalogue::find(a)?, catalogue::find(b)?])?;
            jobs.extend(planned.into_iter().map(|job| (format!("{a} = {b}"), job)));
        }
        Ok(jobs)
    };
    run_jobs(plan, args.running, Solver::Bitwuzla, json)
}
