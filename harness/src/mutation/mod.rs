//! Mutation testing of the proofs: each mutant of a core is caught by one, or shown to be harmless.

mod judge;
mod memo;
mod miter;
mod mutants;
mod proofs;
mod report;
mod simulation;
mod sweep;
mod traffic;

use std::path::PathBuf;

pub use mutants::{Mutant, Region};
pub use report::{Fate, Finding, Harmless, Report, Tally, table};
pub use simulation::Symptoms;

use crate::catalogue::Core;
use crate::{Result, parallel, refused};

/// One core of each generator, and a peripheral.
pub const CORES: [&str; 6] = [
    "aes_round",
    "aes128_round_enc",
    "aes128_unrolled_merged",
    "aes128_cell4",
    "rijndael_round",
    "aes_round_apb",
];

pub const MOST_MUTANTS: usize = 10_000;

#[derive(Clone, Debug)]
pub struct Options {
    pub count: usize,
    pub seed: u32,
    /// The indices of the mutants to judge; all if it is empty.
    pub only: Vec<usize>,
    /// CAVP `.rsp` files, to run after the standards' examples.
    pub vectors: Vec<PathBuf>,
    /// Withholds the jobs whose names contain one of these.
    pub without: Vec<String>,
    /// Gives each mutant a run of SymbiYosys to itself, where a sweep would do.
    pub alone: bool,
    pub jobs: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            count: 100,
            seed: 1,
            only: Vec::new(),
            vectors: Vec::new(),
            without: Vec::new(),
            alone: false,
            jobs: parallel::default_jobs(),
        }
    }
}

impl Options {
    fn check(&self) -> Result<()> {
        if !(1..=MOST_MUTANTS).contains(&self.count) {
            return Err(refused!("the count must be from 1 to {MOST_MUTANTS}"));
        }
        match self.only.iter().find(|index| !(1..=self.count).contains(index)) {
            Some(index) => {
                Err(refused!("there is no mutant {index}: they are 1 to {}", self.count))
            }
            None => Ok(()),
        }
    }

    fn chosen(&self, mutants: &[Mutant]) -> Vec<Mutant> {
        let is_chosen =
            |mutant: &&Mutant| self.only.is_empty() || self.only.contains(&mutant.index);
        mutants.iter().filter(is_chosen).cloned().collect()
    }
}

/// The mutants that [`run`] would judge.
pub fn list(core: &Core, options: &Options) -> Result<Vec<Mutant>> {
    options.check()?;
    let memo = memo::Memo::new()?;
    Ok(options.chosen(&mutants::Netlist::draw(core, options.count, options.seed, &memo)?.mutants))
}

pub fn run(core: &Core, options: &Options) -> Result<Report> {
    options.check()?;
    let vectors = simulation::Vectors::read(core, &options.vectors)?;
    let memo = memo::Memo::new()?;
    let netlist = mutants::Netlist::draw(core, options.count, options.seed, &memo)?;
    let proofs = proofs::Proofs::plan(core, &netlist, &options.without, &memo)?;
    let simulation = simulation::Simulation::new(core, &netlist, &vectors, &memo)?;
    let judge = judge::Judge {
        core,
        simulation: &simulation,
        miter: &miter::Miter::new(&netlist, &memo)?,
        proofs: &proofs,
        sweeps: !options.alone,
    };
    let findings = judge.all(&options.chosen(&netlist.mutants), options.jobs)?;
    Ok(Report {
        core: core.name.clone(),
        seed: options.seed,
        vector_cases: simulation.cases,
        seconds: memo.seconds(),
        tally: Tally::of(&findings),
        mutants: findings,
    })
}
