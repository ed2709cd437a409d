//! Runs everything that a delivery vouches for. The first failure ends it.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::thread;

use regex::Regex;

use super::testbench::{self, Simulator};
use super::{Options, Proof, Results, Simulation, Trace};
use crate::catalogue::Core;
use crate::measure::{self, Asic, Design, Figures, Flow, Library};
use crate::prove::{self, Job};
use crate::rtl::Rtl;
use crate::vectors::{self, Report, suites};
use crate::{Result, cipher, failed, progress, sim};

pub struct Evidence {
    pub results: Results,
    pub jobs: Vec<Job>,
    pub trace: Trace,
    /// The text of each `.rsp` file that passed, by its name.
    pub suites: BTreeMap<String, String>,
    /// For each output that follows inputs within a cycle, those inputs.
    pub paths: BTreeMap<String, Vec<String>>,
}

pub fn gather(core: &Core, rtl: &Rtl, options: &Options) -> Result<Evidence> {
    let threads = options.prove.jobs;
    let jobs = plan(core, rtl)?;
    let simulated = || {
        let simulation = sim::Options { rtl: Some(rtl.clone()), ..Default::default() };
        let trace = Trace::record(core, rtl)?;
        let (reports, suites) = run_vectors(core, &simulation, threads)?;
        let mut figures = measure::simulate(core, &simulation)?;
        let (runs, (mapped, paths, gates)) = both(
            threads,
            || run_testbench(rtl, &trace),
            || synthesize(core, rtl, &trace, options),
        )?;
        figures.merge(mapped);
        let simulations = [runs, vec![gates]].concat();
        Ok((
            Results { proofs: Vec::new(), vectors: reports, simulations, figures },
            trace,
            suites,
            paths,
        ))
    };
    let (proofs, (results, trace, suites, paths)) =
        both(threads, || run_proofs(&jobs, &options.prove), simulated)?;
    Ok(Evidence { results: Results { proofs, ..results }, jobs, trace, suites, paths })
}

/// The proofs of `rtl`. It may hold no file that they leave out, and nothing that could act on the
/// machine that simulates it.
pub fn plan(core: &Core, rtl: &Rtl) -> Result<Vec<Job>> {
    static ACTION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\$\w+|\bimport\s*.DPI").expect("a valid pattern"));
    let jobs = prove::plan(core, rtl)?;
    for (name, text) in &rtl.files {
        if jobs.iter().all(|job| !job.rtl.contains_key(name)) {
            return Err(failed!("{name} is no part of {}, so no proof covers it", rtl.top));
        }
        let mut found = ACTION.find_iter(text).map(|word| word.as_str());
        if let Some(word) = found.find(|word| !["$signed", "$unsigned"].contains(word)) {
            return Err(failed!(
                "{name} contains {word}: delivered Verilog is logic and nothing else"
            ));
        }
    }
    Ok(jobs)
}

/// Side by side, unless there is only one thread to spare.
fn both<A: Send, B>(
    threads: usize,
    a: impl FnOnce() -> Result<A> + Send,
    b: impl FnOnce() -> Result<B>,
) -> Result<(A, B)> {
    if threads < 2 {
        return Ok((a()?, b()?));
    }
    thread::scope(|scope| {
        let (a, b) = (scope.spawn(a), b());
        Ok((a.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause))?, b?))
    })
}

pub fn run_proofs(jobs: &[Job], options: &prove::Options) -> Result<Vec<Proof>> {
    let outcomes = prove::run(jobs, &prove::Options { fail_fast: true, ..options.clone() })?;
    let failures = outcomes.iter().filter(|outcome| !outcome.passed());
    match failures.min_by_key(|outcome| outcome.verdict == prove::Verdict::NotRun) {
        Some(outcome) => Err(failed!("a proof does not pass: {outcome}")),
        None => Ok(jobs.iter().zip(&outcomes).map(Proof::new).collect()),
    }
}

fn run_vectors(
    core: &Core,
    simulation: &sim::Options,
    threads: usize,
) -> Result<(Vec<Report>, BTreeMap<String, String>)> {
    let sheets = suites::for_core(core)?;
    let answers = vectors::run(core, &sheets, threads, || cipher::open(core, simulation))?;
    let reports: Vec<_> =
        sheets.iter().zip(&answers).map(|(sheet, answers)| sheet.report(core, answers)).collect();
    if let Some(report) = reports.iter().find(|report| report.passed < report.cases) {
        return Err(failed!(
            "{} fails: {}",
            report.file,
            report.mismatches.first().map_or("", String::as_str)
        ));
    }
    progress::note(format_args!(
        "vectors: PASS, {} cases",
        reports.iter().map(|report| report.passed).sum::<usize>()
    ));
    Ok((
        reports,
        sheets
            .iter()
            .zip(&answers)
            .map(|(sheet, answers)| (sheet.name.clone(), sheet.response(answers)))
            .collect(),
    ))
}

fn noted(run: Simulation) -> Simulation {
    progress::note(format_args!(
        "testbench on the {} in {}: PASS, {} cycles",
        run.subject, run.simulator, run.cycles
    ));
    run
}

fn run_testbench(rtl: &Rtl, trace: &Trace) -> Result<Vec<Simulation>> {
    let _spinner = progress::spinner("running the testbench");
    let vectors = testbench::vectors(&trace.layout, &trace.scenes)?;
    [Simulator::Icarus, Simulator::Verilator]
        .into_iter()
        .map(|simulator| testbench::run(simulator, rtl, None, &vectors).map(noted))
        .collect()
}

type Synthesis = (Figures, BTreeMap<String, Vec<String>>, Simulation);

fn synthesize(core: &Core, rtl: &Rtl, trace: &Trace, options: &Options) -> Result<Synthesis> {
    let (design, library) = (Design::from_rtl(core, rtl)?, Library::nangate45());
    let asic = Asic::new(&design, &library)?;
    let mut flows = [&options.flows[..], &[Flow::Area]].concat();
    flows.sort();
    flows.dedup();
    let figures = measure::synthesize_with(&asic, &flows, options.prove.jobs)?;
    let outputs: Vec<_> = trace
        .layout
        .ports
        .iter()
        .filter(|(port, _)| !port.is_input)
        .map(|(port, _)| port.name.as_str())
        .collect();
    let paths = asic.combinational_paths(&outputs)?;

    let _spinner = progress::spinner("simulating the netlist");
    let vectors = testbench::vectors(&trace.layout, &trace.scenes[..trace.known_answers])?;
    let gates =
        testbench::run(Simulator::Icarus, rtl, Some(&asic.gate_level(Flow::Area)?), &vectors)?;
    Ok((figures, paths, noted(gates)))
}
