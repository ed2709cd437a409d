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

/// One core of each generator but the byte-wide one, and a peripheral.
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
    /// Gives each mutant a run of SymbiYosys to itself.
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
        alone: options.alone,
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

#[cfg(test)]
mod tests {
    use super::miter::{Compare, Miter};
    use super::proofs::{Answer, Proofs};
    use super::*;
    use crate::catalogue;
    use crate::prove::Subject;

    /// A mutant that spoils the data, one that spoils a handshake, and one that does no harm.
    fn with_three(test: impl Fn(&Miter, &Proofs, [&Mutant; 3]) -> Result<()>) -> Result<()> {
        let (core, memo) = (catalogue::find("aes128_round_enc")?, memo::Memo::new()?);
        let netlist = mutants::Netlist::draw(core, 16, 1, &memo)?;
        let three = [2, 10, 16].map(|index| &netlist.mutants[index - 1]);
        test(&Miter::new(&netlist, &memo)?, &Proofs::plan(core, &netlist, &[], &memo)?, three)
    }

    #[test]
    fn the_miters_prove_only_what_is_true() -> Result<()> {
        with_three(|miter, _, three| {
            let proved = |compare| three.map(|mutant| miter.proves(mutant, compare).unwrap());
            assert_eq!(proved(Compare::Registers), [false, false, true]);
            assert_eq!(proved(Compare::Handshakes), [true, false, true]);
            assert_eq!(proved(Compare::Pins), [false, false, true]);
            Ok(())
        })
    }

    #[test]
    fn the_miter_of_a_peripheral_sees_a_wrong_pready() -> Result<()> {
        let (core, memo) = (catalogue::find("aes_round_apb")?, memo::Memo::new()?);
        let netlist = mutants::Netlist::draw(core, 24, 1, &memo)?;
        let miter = Miter::new(&netlist, &memo)?;
        let [wrong_data, wrong_pready] = ["unit_chaining_D_IN", "bus_given_whas"].map(|wire| {
            netlist.mutants.iter().find(|one| one.wire.as_deref() == Some(wire)).expect(wire)
        });
        assert!(miter.proves(wrong_data, Compare::Control)?);
        assert!(!miter.proves(wrong_pready, Compare::Control)?);
        Ok(())
    }

    #[test]
    fn the_miter_of_the_pins_lets_only_registers_differ() -> Result<()> {
        let (core, memo) = (catalogue::find("aes_round_apb")?, memo::Memo::new()?);
        let netlist = mutants::Netlist::draw(core, 100, 1, &memo)?;
        let miter = Miter::new(&netlist, &memo)?;
        let [wrong_block, unseen_leftover, wrong_result] =
            [38, 42, 86].map(|index| &netlist.mutants[index - 1]);
        assert!(!miter.proves(unseen_leftover, Compare::Registers)?);
        assert!(miter.proves(unseen_leftover, Compare::Pins)?);
        assert!(!miter.proves(wrong_block, Compare::Pins)?);
        assert!(!miter.proves(wrong_result, Compare::Pins)?);
        Ok(())
    }

    #[test]
    fn a_shared_job_blames_the_right_mutant() -> Result<()> {
        with_three(|_, proofs, [data, _, harmless]| {
            let job = proofs.jobs.iter().find(|job| job.subject == Subject::Engine).unwrap();
            let failures = proofs.sweep(job, &[harmless, data], false)?;
            assert_eq!(failures.keys().collect::<Vec<_>>(), [&data.index]);
            let answer = proofs.together(job, &[harmless, data])?;
            assert!(matches!(answer, Answer::Fail { selected: Some(2), .. }), "{answer:?}");
            Ok(())
        })
    }
}
