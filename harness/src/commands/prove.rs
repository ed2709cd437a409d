use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use crate::bluespec::Design;
use crate::prove::{self, Job, Options, Outcome, Purpose, Solver, Verdict};
use crate::rtl::Rtl;
use crate::{Result, catalogue, delivery, failed, output, parallel, refused};

/// Prove cores equal to FIPS-197, for every key, block and stall, without a bound on time
///
/// Runs every proof that the cores rest on: their ports, each S-box and XOR network inside them,
/// and each lemma. A timeout or an unknown is a failure. A failure names the property, and leaves
/// a waveform and a log.
#[derive(clap::Args)]
pub struct Args {
    /// Names from `bluedael cores`, or `units` for the library of units; all if none is given
    cores: Vec<String>,

    /// Prove the Verilog in a folder that `bluedael rtl` wrote, or a delivery's `rtl`, edited or not
    #[arg(long, value_name = "DIR")]
    rtl: Option<PathBuf>,

    #[command(flatten)]
    running: Running,

    #[command(flatten)]
    netlist: super::prove_netlist::Args,
}

/// How jobs are chosen, run and reported.
#[derive(clap::Args)]
pub struct Running {
    /// Instead of the proofs, run their witnesses, which show that no property is vacuous
    #[arg(long)]
    witness: bool,

    /// List the jobs, and run none
    #[arg(long)]
    list: bool,

    /// Write each job into a folder of its own, to be read or run by hand, and run none
    #[arg(long, value_name = "DIR", conflicts_with = "list")]
    write: Option<PathBuf>,

    /// Only the jobs whose names contain this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,

    /// Only the K-th of N shares of the jobs, for a CI matrix
    #[arg(long, value_name = "K/N", value_parser = share)]
    shard: Option<(usize, usize)>,

    /// How many jobs run at once [default: the number of processors]
    #[arg(short, long, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,

    /// The SMT solver [default: boolector for `prove`, bitwuzla for `equiv`]
    #[arg(long, value_enum)]
    solver: Option<Solver>,

    /// The most seconds that one job may take
    #[arg(long, value_name = "SECONDS", default_value_t = Options::default().timeout.as_secs())]
    timeout: u64,

    /// Start no more jobs once one has failed
    #[arg(long)]
    fail_fast: bool,

    /// Where failed jobs leave their waveforms and logs
    #[arg(long, value_name = "DIR", default_value_os_t = Options::default().failures)]
    failures: PathBuf,

    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

fn share(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| Some((k.parse().ok()?, n.parse().ok()?)));
    numbers.filter(|(k, n)| (1..=*n).contains(k)).ok_or("expected K/N, with K from 1 to N")
}

fn designs(args: &Args) -> Result<Vec<Design>> {
    if let Some(folder) = &args.rtl
        && let Some(core) = delivery::generated_core(folder)?
        && args.cores.iter().all(|name| *name == core.name)
    {
        return Ok(vec![Design::Core(core)]);
    }
    match (args.cores.as_slice(), &args.rtl) {
        ([], None) => Design::all(),
        ([], Some(folder)) => {
            let cores = catalogue::all()?.iter();
            let present = cores.filter(|core| folder.join(format!("{}.v", core.top())).exists());
            let designs: Vec<_> = present.map(Design::Core).collect();
            match designs.is_empty() {
                true => Err(refused!("{} holds no core's Verilog", folder.display())),
                false => Ok(designs),
            }
        }
        (names, _) => names.iter().map(|name| Design::find(name)).collect(),
    }
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let designs = designs(&args)?;
    if args.netlist.is_given() {
        let Running { timeout, junit, .. } = args.running;
        return args.netlist.run(&designs, args.rtl.as_deref(), timeout, junit.as_deref(), json);
    }
    let plan = |purpose: Purpose| {
        let mut jobs = Vec::new();
        for design in &designs {
            let planned = match (design, &args.rtl) {
                (Design::Core(core), None) => purpose.plan(core, &Rtl::shipped(core)?),
                (Design::Core(core), Some(folder)) => {
                    purpose.plan(core, &Rtl::from_folder(core, folder)?)
                }
                (Design::Units, None) => purpose.plan_units(),
                (Design::Units, Some(_)) => {
                    Err(refused!("--rtl takes cores, not the library of units"))
                }
            };
            jobs.extend(planned?.into_iter().map(|job| (design.name().to_owned(), job)));
        }
        Ok(jobs)
    };
    run_jobs(plan, args.running, Solver::Boolector, json)
}

fn choose(mut jobs: Vec<(String, Job)>, args: &Running) -> Result<Vec<(String, Job)>> {
    if let Some(text) = &args.only {
        jobs.retain(|(_, job)| job.name.contains(text));
        if jobs.is_empty() {
            return Err(refused!("no job's name contains {text:?}; --list shows them"));
        }
    }
    if let Some((k, n)) = args.shard {
        let mut problems: Vec<String> = Vec::new();
        jobs.retain(|(_, job)| {
            if !problems.contains(&job.fingerprint) {
                problems.push(job.fingerprint.clone());
            }
            problems.iter().skip(k - 1).step_by(n).any(|problem| *problem == job.fingerprint)
        });
    }
    Ok(jobs)
}

/// Lists or runs jobs, and reports them under the names that they come with.
pub fn run_jobs(
    plan: impl Fn(Purpose) -> Result<Vec<(String, Job)>>,
    args: Running,
    usual_solver: Solver,
    json: bool,
) -> Result<()> {
    let (purpose, what) =
        if args.witness { (Purpose::Witness, "witnesses") } else { (Purpose::Proof, "proofs") };
    let (owners, jobs): (Vec<_>, Vec<_>) = choose(plan(purpose)?, &args)?.into_iter().unzip();
    if let Some(folder) = &args.write {
        let write = |(owner, job): (&String, &Job)| {
            prove::write_alone(job, &folder.join(owner.replace(" = ", "-equals-")).join(&job.name))
        };
        let scripts = owners.iter().zip(&jobs).map(write).collect::<Result<Vec<_>>>()?;
        return match json {
            true => output::json(&scripts),
            false => scripts.iter().try_for_each(|path| output::line(path.display())),
        };
    } else if args.list && json {
        let rows = owners.iter().zip(&jobs).map(|(core, job)| json!({ "core": core, "job": job }));
        return output::json(&rows.collect::<Vec<_>>());
    } else if args.list {
        let row = |(core, job): (&String, &Job)| {
            vec![core.to_string(), job.name.clone(), job.statement.clone()]
        };
        return output::line(output::table(&owners.iter().zip(&jobs).map(row).collect::<Vec<_>>()));
    }

    let options = Options {
        jobs: args.jobs.map_or_else(parallel::default_jobs, usize::from),
        solver: args.solver.unwrap_or(usual_solver),
        timeout: Duration::from_secs(args.timeout),
        failures: args.failures,
        fail_fast: args.fail_fast,
        quiet: false,
    };
    let mut outcomes = prove::run(&jobs, &options)?;
    if !args.witness && outcomes.iter().any(|outcome| outcome.verdict == Verdict::Induction) {
        let witnesses: Vec<_> = plan(Purpose::Witness)?.into_iter().map(|(_, job)| job).collect();
        prove::find_real_traces(&mut outcomes, &witnesses, &options)?;
    }
    let mut suites: Vec<(&str, &[Outcome])> = Vec::new();
    let mut rest = outcomes.as_slice();
    for group in owners.chunk_by(|a, b| a == b) {
        let own;
        (own, rest) = rest.split_at(group.len());
        suites.push((&group[0], own));
    }
    if let Some(path) = &args.junit {
        output::write(path, prove::junit(&suites)?)?;
    }

    let failures = outcomes.iter().filter(|outcome| !outcome.passed()).count();
    if json {
        let cores: Vec<_> =
            suites.iter().map(|(core, jobs)| json!({ "core": core, "jobs": jobs })).collect();
        output::json(
            &json!({ "passed": failures == 0, "solver": options.solver, "cores": cores }),
        )?;
    } else {
        for (core, own) in suites {
            let passed = own.iter().filter(|outcome| outcome.passed()).count();
            let seconds: f64 = own.iter().map(|outcome| outcome.seconds).sum();
            output::line(format!("{core}: {passed} of {} {what} pass, {seconds:.0} s", own.len()))?;
            own.iter().filter(|outcome| !outcome.passed()).try_for_each(output::line)?;
        }
    }
    match failures {
        0 => Ok(()),
        _ => Err(failed!(
            "{failures} of {} {what} did not pass; see {}",
            outcomes.len(),
            options.failures.display()
        )),
    }
}
