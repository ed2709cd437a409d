use std::path::PathBuf;

use serde_json::json;

use crate::catalogue::{self, Core};
use crate::mutation::{self, Options};
use crate::{Result, failed, output, parallel};

/// Plant faults in cores with Yosys's mutate, and see whether the proofs catch them
///
/// Each mutant must fail a proof, or be proved harmless. The report also says how many of them
/// NIST's vectors catch. Finished steps are kept in the cache, so an interrupted run resumes.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Names from `bluedael cores` [default: one core of each generator, and a peripheral]
    cores: Vec<String>,

    /// How many mutants of each core
    #[arg(long, value_name = "N", default_value_t = Options::default().count)]
    count: usize,

    /// Chooses the mutants
    #[arg(long, value_name = "S", default_value_t = Options::default().seed,
          value_parser = clap::value_parser!(u32).range(..=i64::from(i32::MAX)))]
    seed: u32,

    /// Only these mutants, counted from 1
    #[arg(long, value_name = "INDEX", value_delimiter = ',')]
    only: Vec<usize>,

    /// CAVP .rsp files to run after the examples of FIPS-197 and SP 800-38A
    #[arg(long, value_name = "FILE", num_args = 1..)]
    vectors: Vec<PathBuf>,

    /// Withhold the proofs whose names contain this, to see what survives without them
    #[arg(long, value_name = "TEXT")]
    without: Vec<String>,

    /// Give each mutant a run of SymbiYosys to itself, which takes several times as long
    #[arg(long)]
    alone: bool,

    /// List the mutants, and judge none
    #[arg(long)]
    list: bool,

    /// How many mutants are judged at once [default: the number of processors]
    #[arg(short, long, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
}

const EXAMPLES: &str = "\
Examples:
  bluedael mutate aes128_round_enc --count 12
  bluedael mutate aes_round --only 7 --json
  bluedael mutate --vectors cavp/ECB*.rsp";

pub fn run(args: Args, json: bool) -> Result<()> {
    let Args { cores, count, seed, only, vectors, without, alone, list, jobs } = args;
    let cores: Vec<_> = match cores.is_empty() {
        true => mutation::CORES.into_iter().map(catalogue::find).collect::<Result<_>>()?,
        false => cores.iter().map(|name| catalogue::find(name)).collect::<Result<_>>()?,
    };
    let jobs = jobs.map_or_else(parallel::default_jobs, usize::from);
    let options = Options { count, seed, only, vectors, without, alone, jobs };
    if list {
        return print_list(&cores, &options, json);
    }

    let run = |core: &&Core| mutation::run(core, &options);
    let reports: Vec<_> = cores.iter().map(run).collect::<Result<_>>()?;
    let findings =
        || reports.iter().flat_map(|report| report.mutants.iter().map(move |one| (report, one)));
    let unresolved = findings().filter(|(_, one)| !one.is_resolved()).count();
    if json {
        output::json(&json!({ "passed": unresolved == 0, "cores": reports }))?;
    } else {
        output::line(mutation::table(&reports))?;
        let mut shown =
            findings().filter(|(_, one)| !one.is_resolved() || !options.only.is_empty());
        shown.try_for_each(|(report, one)| output::line(format!("{} {one}", report.core)))?;
    }
    match unresolved {
        0 => Ok(()),
        _ => Err(failed!(
            "{unresolved} of {} mutants are neither caught nor shown to be harmless",
            findings().count()
        )),
    }
}

fn print_list(cores: &[&Core], options: &Options, json: bool) -> Result<()> {
    let mut lists = Vec::new();
    for core in cores {
        let mutants = mutation::list(core, options)?;
        if json {
            lists.push(json!({ "core": core.name, "mutants": mutants }));
        } else {
            mutants
                .iter()
                .try_for_each(|one| output::line(format!("{} mutant {one}", core.name)))?;
        }
    }
    if json { output::json(&lists) } else { Ok(()) }
}
