//! What became of the mutants.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Mutant, Region, Symptoms};
use crate::output;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case", tag = "fate")]
pub enum Fate {
    Caught {
        job: String,
        properties: Vec<String>,
        /// The job showed only that the induction no longer closes.
        induction: bool,
        /// It had a run of SymbiYosys to itself, and was not selected from among others.
        alone: bool,
    },
    Harmless {
        because: Harmless,
    },
    /// It passes every job, and has not been shown to be harmless.
    Survived,
    /// No job fails, but some ran out of time or were rejected by the tools.
    Undecided {
        reasons: Vec<String>,
    },
}

/// What has been proved of a harmless mutant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Harmless {
    /// It equals the original register for register, in every state that it can reach.
    SameRegisters,
    /// Its unit still equals the model that the original's does.
    SameUnit,
    /// It passes every proof, and equals the original at its ports, cycle for cycle.
    SamePorts,
}

impl Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Caught { job, properties, .. } => {
                write!(f, "caught by {job} ({})", properties.first().map_or("", String::as_str))
            }
            Self::Harmless { because } => f.write_str(match because {
                Harmless::SameRegisters => "harmless, equal register for register",
                Harmless::SameUnit => "harmless, its unit still equals the model",
                Harmless::SamePorts => "harmless, equal at the ports",
            }),
            Self::Survived => f.write_str("SURVIVED"),
            Self::Undecided { reasons } => write!(f, "UNDECIDED ({})", reasons.join("; ")),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub mutant: Mutant,
    #[serde(flatten)]
    pub fate: Fate,
    pub symptoms: Symptoms,
}

impl Finding {
    pub fn is_resolved(&self) -> bool {
        matches!(self.fate, Fate::Caught { .. } | Fate::Harmless { .. })
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "mutant {}: {}; {}", self.mutant, self.fate, self.symptoms)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub control: usize,
    pub datapath: usize,
    pub unit: usize,
    pub caught: usize,
    /// Of those caught, the ones with neither a counterexample nor a symptom in simulation.
    pub by_induction_only: usize,
    pub harmless: usize,
    pub survived: usize,
    pub undecided: usize,
    pub caught_by_vectors: usize,
}

impl Tally {
    pub fn of(findings: &[Finding]) -> Self {
        let count = |test: fn(&Finding) -> bool| findings.iter().filter(|one| test(one)).count();
        Self {
            control: count(|one| one.mutant.region == Region::Control),
            datapath: count(|one| one.mutant.region == Region::Datapath),
            unit: count(|one| one.mutant.region == Region::Unit),
            caught: count(|one| matches!(one.fate, Fate::Caught { .. })),
            by_induction_only: count(|one| {
                matches!(one.fate, Fate::Caught { induction: true, .. }) && !one.symptoms.any()
            }),
            harmless: count(|one| matches!(one.fate, Fate::Harmless { .. })),
            survived: count(|one| one.fate == Fate::Survived),
            undecided: count(|one| matches!(one.fate, Fate::Undecided { .. })),
            caught_by_vectors: count(|one| one.symptoms.vectors.is_some()),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub core: String,
    pub seed: u32,
    /// How many of NIST's cases each mutant was given.
    pub vector_cases: usize,
    /// The steps' times added up, whether they ran now or came from the cache.
    pub seconds: f64,
    pub tally: Tally,
    pub mutants: Vec<Finding>,
}

pub fn table(reports: &[Report]) -> String {
    let header = "core|control|datapath|units|caught|induction only|harmless|survived|undecided|\
                  caught by vectors|cases|seconds";
    let row = |Report { core, tally, vector_cases, seconds, .. }: &Report| {
        let counts = [
            tally.control,
            tally.datapath,
            tally.unit,
            tally.caught,
            tally.by_induction_only,
            tally.harmless,
            tally.survived,
            tally.undecided,
            tally.caught_by_vectors,
            *vector_cases,
            seconds.round() as usize,
        ];
        [core.clone()].into_iter().chain(counts.map(|count| count.to_string())).collect()
    };
    let mut rows = vec![header.split('|').map(str::to_owned).collect()];
    rows.extend(reports.iter().map(row));
    output::table(&rows)
}
