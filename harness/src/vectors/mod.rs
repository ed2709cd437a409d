//! Runs NIST's test files on a simulated core: CAVP's text and ACVP's JSON.

pub mod acvp;
mod case;
pub mod cavp;
mod examples;
mod heading;
mod reading;
mod registration;
pub mod suites;

use std::collections::BTreeMap;

pub use case::{BLOCK, Case, Procedure, Row};
use reading::Fault;
pub(crate) use reading::Reading;
pub use registration::registration;
use serde::{Deserialize, Serialize};

use crate::catalogue::Core;
use crate::cipher::Cipher;
use crate::{Mode, Result, Size, parallel, progress, refused};

/// The largest file that is read. NIST's largest for these modes is under 1 MiB.
pub const MAX_FILE_MIB: u64 = 64;

/// How many mismatches of a file are described.
const MAX_DESCRIBED: usize = 10;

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
    pub mode: Mode,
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

    fn new(name: String, tests: Tests, block: Size) -> Self {
        Self { name, tests, block, unsupported: BTreeMap::new(), warnings: Vec::new() }
    }

    /// Whether nothing says what the answers should be.
    pub fn is_request(&self) -> bool {
        match &self.tests {
            _ if self.cases().is_empty() => false,
            Tests::Cavp(file, _) => file.is_request(),
            Tests::Acvp(_, expected) => expected.is_none(),
        }
    }

    /// The usual ending of the response's file name.
    pub fn response_extension(&self) -> &'static str {
        match self.tests {
            Tests::Cavp(..) => "rsp",
            Tests::Acvp(..) => "response.json",
        }
    }

    fn cases(&self) -> Vec<&Case> {
        match &self.tests {
            Tests::Cavp(file, _) => file.records.iter().map(|record| &record.case).collect(),
            Tests::Acvp(prompt, _) => prompt.tests.iter().map(|test| &test.case).collect(),
        }
    }

    /// Refuses a sheet that needs something which the core lacks. NIST's `.rsp` files all have both
    /// directions, so there a one-way core may leave out a section.
    pub fn check(&self, core: &Core) -> Result<()> {
        self.check_algorithms()?;
        let cases = self.cases();
        let is_rsp = matches!(&self.tests, Tests::Cavp(file, _) if !file.is_request());
        let runs_some = is_rsp && self.suits(core);
        let lacks_direction =
            |case: &Case| !core.directions.contains(&case.mode.cipher_direction(case.direction));
        let mut required = cases.into_iter().filter(|case| !(runs_some && lacks_direction(case)));
        required
            .try_for_each(|case| case.check_as(self.block, core))
            .map_err(|error| error.within(&self.name))
    }

    fn check_algorithms(&self) -> Result<()> {
        self.unsupported
            .keys()
            .next()
            .map_or(Ok(()), |reason| Err(refused!("{}: {reason}", self.name)))
    }

    /// Whether the core can run any of the cases.
    pub(crate) fn suits(&self, core: &Core) -> bool {
        self.cases().iter().any(|case| case.check_as(self.block, core).is_ok())
    }

    /// The modes and kinds of test that gave `answers`.
    pub(crate) fn batches(&self, answers: &Answers) -> Vec<Batch> {
        let mut batches: Vec<Batch> = Vec::new();
        for (index, case) in
            self.cases().into_iter().enumerate().filter(|(index, _)| answers[*index].is_some())
        {
            let kind = match &self.tests {
                Tests::Cavp(_, kind) => kind,
                Tests::Acvp(prompt, _) => prompt.tests[index].kind,
            };
            match batches.iter_mut().find(|batch| (batch.mode, batch.kind) == (case.mode, kind)) {
                Some(batch) => batch.cases += 1,
                None => {
                    batches.push(Batch { mode: case.mode, kind, block_bits: self.block, cases: 1 })
                }
            }
        }
        batches
    }

    pub fn response(&self, answers: &Answers) -> String {
        match &self.tests {
            Tests::Cavp(file, _) => file.response(answers),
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
                let reason = case.check_as(self.block, core).err().map(|error| error.to_string());
                *report.skipped_because.entry(reason.unwrap_or_default()).or_default() += 1;
                report.skipped += 1;
                continue;
            };
            report.blocks += case.blocks_as(self.block);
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
            Tests::Acvp(prompt, expected) => {
                let test = &prompt.tests[index];
                let mismatch = expected.as_ref()?.mismatch_as(self.block, test, rows)?;
                Some(format!("{}: {mismatch}", prompt.place(test)))
            }
        }
    }
}

/// Runs every case that the core supports, on `jobs` ciphers at once, the longest first.
pub fn run(
    core: &Core,
    sheets: &[Sheet],
    jobs: usize,
    open: impl Fn() -> Result<Box<dyn Cipher>> + Sync,
) -> Result<Vec<Answers>> {
    let mut answers = Vec::new();
    let mut work = Vec::new();
    for (sheet, cases) in sheets.iter().map(Sheet::cases).enumerate() {
        answers.push(vec![None; cases.len()]);
        let is_supported = |case: &Case| case.check_as(sheets[sheet].block, core).is_ok();
        let supported = cases.into_iter().enumerate().filter(|(_, case)| is_supported(case));
        work.extend(supported.map(|(index, case)| (sheet, index, case)));
    }
    let blocks = |&(sheet, _, case): &(usize, _, &Case)| case.blocks_as(sheets[sheet].block);
    work.sort_by_key(|item| std::cmp::Reverse(blocks(item)));
    let bar = progress::bar(format_args!("{} blocks", core.name), work.iter().map(blocks).sum());
    let results = parallel::try_map_with(jobs, &work, open, |cipher, &(sheet, _, case)| {
        case.run_as(sheets[sheet].block, cipher.as_mut(), &|blocks| bar.inc(blocks))
            .map_err(|error| error.within(&sheets[sheet].name))
    })?;
    for ((sheet, index, _), rows) in work.into_iter().zip(results) {
        answers[sheet][index] = Some(rows);
    }
    Ok(answers)
}

/// A mode by NIST's name for it, in which `CFB` has a segment size.
fn mode_named(name: &str) -> Result<Mode, String> {
    let lower = name.to_lowercase();
    (Mode::ALL.into_iter())
        .find(|&mode| lower == mode.name() || name.eq_ignore_ascii_case(nist_name(mode)))
        .ok_or_else(|| unsupported(name))
}

fn unsupported(algorithm: &str) -> String {
    format!("{algorithm} is not supported: only AES in ECB, CBC, CFB128, OFB and CTR is")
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
