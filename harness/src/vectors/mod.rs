//! Runs NIST's test files on a simulated core: CAVP's text and ACVP's JSON.

pub mod acvp;
mod case;
pub mod cavp;
mod examples;
mod heading;
mod reading;
mod registration;
mod running;
mod schemes;
pub mod suites;

use std::collections::BTreeMap;

pub use case::{BLOCK, Case, Procedure, Row};
use reading::Fault;
pub(crate) use reading::Reading;
pub use registration::registration;
use running::AnyCase;
pub use running::run;
pub(crate) use running::{run_on, simulate};
pub(crate) use schemes::{SchemeCase, for_core as scheme_suites};
use serde::{Deserialize, Serialize};

use crate::catalogue::{AnyMode, Core};
use crate::refmodel::Scheme;
use crate::{Mode, Result, Size, refused};

/// The largest file that is read. NIST's largest for these modes is under 4 MiB.
pub const MAX_FILE_MIB: u64 = 64;

/// How many mismatches of a file are described.
const MAX_DESCRIBED: usize = 10;

const INTERNAL_IV: &str = "an internally generated IV is not supported: the hardware makes no IVs";

/// A file of tests, with the answers that are expected if they are known.
pub struct Sheet {
    pub name: String,
    tests: Tests,
    block: Size,
    /// Why no core can run some of the file's tests, and how many each reason leaves out.
    unsupported: BTreeMap<String, usize>,
    warnings: Vec<String>,
}

enum Tests {
    /// With NIST's name for the kind of test.
    Cavp(cavp::File, &'static str),
    Scheme(schemes::File),
    Acvp(acvp::Prompt, Option<acvp::Expected>),
}

/// What became of one sheet. A Monte Carlo row of a `.rsp` is a case; a chain of 100 in a request is one too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub file: String,
    pub cases: usize,
    pub blocks: u64,
    pub passed: usize,
    pub failed: usize,
    /// Cases that were run with no expected answer to compare with.
    pub answered: usize,
    pub skipped: usize,
    /// What the core lacks, and how many cases needed it.
    pub skipped_because: BTreeMap<String, usize>,
    /// The first few failures.
    pub mismatches: Vec<String>,
    pub warnings: Vec<String>,
}

/// Cases of a sheet that were run in one way.
#[derive(Serialize)]
pub(crate) struct Batch {
    pub mode: AnyMode,
    /// NIST's name for the kind of test, such as `MCT`.
    pub kind: &'static str,
    pub block_bits: Size,
    pub cases: usize,
}

/// The rows of each case of a sheet; `None` for a case that the core cannot run.
pub type Answers = Vec<Option<Vec<Row>>>;

impl Sheet {
    pub fn from_cavp(name: String, file: cavp::File) -> Self {
        let is_chain =
            |record: &cavp::Record| matches!(record.case.procedure, Procedure::MonteCarlo { .. });
        let kind = if file.records.iter().any(is_chain) {
            heading::MONTE_CARLO
        } else {
            heading::KNOWN_ANSWER
        };
        Self::new(name, Tests::Cavp(file, kind), Size::Bits128)
    }

    fn from_scheme_file(name: String, file: schemes::File) -> Self {
        let (reasons, warnings) = (file.unsupported.clone(), file.warnings.clone());
        Self { warnings, ..Self::new(name, Tests::Scheme(file), Size::Bits128) }.without(reasons)
    }

    /// Counts tests that no core can run, given the reason for each.
    fn without(mut self, reasons: Vec<String>) -> Self {
        reasons.into_iter().for_each(|reason| *self.unsupported.entry(reason).or_default() += 1);
        self
    }

    fn new(name: String, tests: Tests, block: Size) -> Self {
        Self { name, tests, block, unsupported: BTreeMap::new(), warnings: Vec::new() }
    }

    /// Whether nothing says what the answers should be.
    pub fn is_request(&self) -> bool {
        match &self.tests {
            _ if self.cases().is_empty() => false,
            Tests::Cavp(file, _) => file.is_request(),
            Tests::Scheme(file) => file.is_request(),
            Tests::Acvp(_, expected) => expected.is_none(),
        }
    }

    /// The usual ending of the response's file name.
    pub fn response_extension(&self) -> &'static str {
        match self.tests {
            Tests::Cavp(..) | Tests::Scheme(_) => "rsp",
            Tests::Acvp(..) => "response.json",
        }
    }

    fn cases(&self) -> Vec<AnyCase<'_>> {
        let chained = |case| AnyCase::Chained(case, self.block);
        match &self.tests {
            Tests::Cavp(file, _) => file.records.iter().map(|one| chained(&one.case)).collect(),
            Tests::Scheme(file) => {
                file.records.iter().map(|one| AnyCase::Scheme(&one.case)).collect()
            }
            Tests::Acvp(prompt, _) => {
                let schemes = prompt.scheme_tests.iter().map(|test| AnyCase::Scheme(&test.case));
                prompt.tests.iter().map(|test| chained(&test.case)).chain(schemes).collect()
            }
        }
    }

    /// Refuses a sheet that needs something which the core lacks. NIST's `.rsp` files all have both
    /// directions, so there a one-way core may leave out a section. Its GCM files have several
    /// lengths of IV, so a core that takes only one leaves out the others.
    pub fn check(&self, core: &Core) -> Result<()> {
        self.check_algorithms()?;
        let cases = self.cases();
        let is_rsp = matches!(&self.tests, Tests::Cavp(file, _) if !file.is_request());
        let runs_some = self.suits(core);
        let is_left_out = |case: &AnyCase| {
            runs_some && (is_rsp && case.goes_the_other_way(core) || case.has_another_iv(core))
        };
        (cases.into_iter().filter(|case| !is_left_out(case)))
            .try_for_each(|case| case.check(core))
            .map_err(|error| error.within(&self.name))
    }

    /// Refuses a sheet with tests that no core can run.
    pub(crate) fn check_algorithms(&self) -> Result<()> {
        self.unsupported
            .keys()
            .next()
            .map_or(Ok(()), |reason| Err(refused!("{}: {reason}", self.name)))
    }

    /// Whether the core can run any of the cases.
    pub(crate) fn suits(&self, core: &Core) -> bool {
        self.cases().iter().any(|case| case.check(core).is_ok())
    }

    pub(crate) fn tests_scheme(&self, scheme: Scheme) -> bool {
        self.cases().iter().any(|case| case.mode() == AnyMode::Scheme(scheme))
    }

    /// The modes and kinds of test that gave `answers`.
    pub(crate) fn batches(&self, answers: &Answers) -> Vec<Batch> {
        let mut batches: Vec<Batch> = Vec::new();
        for (index, case) in
            self.cases().into_iter().enumerate().filter(|(index, _)| answers[*index].is_some())
        {
            let kind = match &self.tests {
                Tests::Cavp(_, kind) => kind,
                Tests::Scheme(file) => file.kind,
                Tests::Acvp(prompt, _) => prompt.tests.get(index).map_or("AFT", |test| test.kind),
            };
            let mode = case.mode();
            match batches.iter_mut().find(|batch| (batch.mode, batch.kind) == (mode, kind)) {
                Some(batch) => batch.cases += 1,
                None => batches.push(Batch { mode, kind, block_bits: self.block, cases: 1 }),
            }
        }
        batches
    }

    pub fn response(&self, answers: &Answers) -> String {
        match &self.tests {
            Tests::Cavp(file, _) => file.response(answers),
            Tests::Scheme(file) => file.response(answers),
            Tests::Acvp(prompt, _) => prompt.response(answers),
        }
    }

    pub fn report(&self, core: &Core, answers: &Answers) -> Report {
        let skipped = self.unsupported.values().sum();
        let mut report = Report {
            file: self.name.clone(),
            cases: answers.len() + skipped,
            skipped,
            skipped_because: self.unsupported.clone(),
            warnings: self.warnings.clone(),
            ..Report::default()
        };
        let is_request = self.is_request();
        for (index, (case, rows)) in self.cases().into_iter().zip(answers).enumerate() {
            let Some(rows) = rows else {
                let reason = case.check(core).err().map(|error| error.to_string());
                *report.skipped_because.entry(reason.unwrap_or_default()).or_default() += 1;
                report.skipped += 1;
                continue;
            };
            report.blocks += case.blocks();
            match self.mismatch(index, rows) {
                None if is_request => report.answered += 1,
                None => report.passed += 1,
                Some(mismatch) => {
                    report.failed += 1;
                    report.mismatches.extend((report.failed <= MAX_DESCRIBED).then_some(mismatch));
                }
            }
        }
        if let Tests::Cavp(file, _) = &self.tests {
            let warning = |section| {
                format!(
                    "the header announces both directions, but there is no [{section}] section; is the file cut off?"
                )
            };
            report.warnings.extend(file.missing_section().map(warning));
        }
        report
    }

    fn mismatch(&self, index: usize, rows: &[Row]) -> Option<String> {
        match &self.tests {
            Tests::Cavp(file, _) => file.mismatch_as(self.block, index, &rows[0]),
            Tests::Scheme(file) => file.mismatch(index, rows),
            Tests::Acvp(prompt, expected) => {
                expected.as_ref()?.mismatch_at(self.block, prompt, index, rows)
            }
        }
    }
}

/// A mode by NIST's name for it, in which `CFB` has a segment size.
fn mode_named(name: &str) -> Result<Mode, String> {
    let lower = name.to_lowercase();
    (Mode::ALL.into_iter())
        .find(|&mode| lower == mode.name() || name.eq_ignore_ascii_case(nist_name(mode)))
        .ok_or_else(|| unsupported(name))
}

fn unsupported(algorithm: &str) -> String {
    format!(
        "{algorithm} is not supported: only AES in ECB, CBC, CFB128, OFB, CTR, GCM, GMAC, CCM, CMAC and XTS is"
    )
}

pub fn nist_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Ecb => "ECB",
        Mode::Cbc => "CBC",
        Mode::Cfb => "CFB128",
        Mode::Ofb => "OFB",
        Mode::Ctr => "CTR",
    }
}

/// NIST's name for any mode.
pub(crate) fn title(mode: AnyMode) -> String {
    match mode {
        AnyMode::Mode(mode) => nist_name(mode).into(),
        AnyMode::Scheme(scheme) => scheme.name().to_uppercase(),
    }
}

/// The error never quotes the value, which may be a key.
fn unhex(name: &str, value: &str) -> Result<Vec<u8>, String> {
    hex::decode(value.split_whitespace().collect::<String>()).map_err(|error| match error {
        hex::FromHexError::OddLength => {
            format!("{name} has an odd number of hex digits; is the file cut off?")
        }
        _ => format!("{name} is not hexadecimal"),
    })
}

/// Shows the first block in which two hex texts differ.
fn describe_mismatch(block: Size, name: &str, expected: &str, ours: &str) -> String {
    let blocks = |text: &str| -> Vec<String> {
        text.to_lowercase()
            .as_bytes()
            .chunks(2 * block.bytes())
            .map(|block| block.escape_ascii().to_string())
            .collect()
    };
    match (0..)
        .zip(blocks(expected).iter().zip(&blocks(ours)))
        .find(|(_, (expected, ours))| expected != ours)
    {
        Some((index, (expected, ours))) => {
            format!("block {index} of {name} is {expected} in the file, but the core gives {ours}")
        }
        None => format!(
            "{name} has {} hex digits in the file, but the core gives {}",
            expected.len(),
            ours.len()
        ),
    }
}
