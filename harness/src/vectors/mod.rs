//! Runs NIST's test files on a simulated core: CAVP's text and ACVP's JSON.

pub mod acvp;
mod case;
pub mod cavp;
mod examples;
mod registration;
pub mod suites;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use case::{BLOCK, Case, Procedure, Row};
pub use registration::registration;
use serde::{Deserialize, Serialize};

use crate::catalogue::Core;
use crate::cipher::Cipher;
use crate::{Context, Error, Mode, Result, parallel, progress, refused};

/// The largest file that is read. NIST's largest for these modes is under 1 MiB.
pub const MAX_FILE_MIB: u64 = 64;

/// How many mismatches of a file are described.
const MAX_DESCRIBED: usize = 10;

/// A file of tests, with the answers that are expected if they are known.
pub struct Sheet {
    pub name: String,
    tests: Tests,
}

enum Tests {
    Cavp(cavp::File),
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

/// The rows of each case of a sheet; `None` for a case that the core cannot run.
pub type Answers = Vec<Option<Vec<Row>>>;

impl Sheet {
    /// `expected` is ACVP's expected results for a prompt, or the `.rsp` for a `.req`.
    pub fn read(path: &Path, expected: Option<&Path>, mode: Option<Mode>) -> Result<Self> {
        let within = |path: &Path| {
            let name = path.display().to_string();
            move |problem| Error::Refused(problem).within(name)
        };
        let parse_cavp = |path: &Path, text: &str| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            cavp::File::parse(text, &name, mode).map_err(within(path))
        };
        let text = read_text(path)?;
        let expected = expected.map(|path| Ok((path, read_text(path)?))).transpose()?;
        let tests = if is_json(&text) {
            let parse =
                |(path, text): (&Path, String)| acvp::Expected::parse(&text).map_err(within(path));
            let expected = expected.map(parse).transpose()?;
            let prompt = acvp::Prompt::parse(&text, expected.as_ref()).map_err(within(path))?;
            expected
                .iter()
                .try_for_each(|expected| expected.belongs_to(&prompt))
                .map_err(within(path))?;
            Tests::Acvp(prompt, expected)
        } else {
            let request = parse_cavp(path, &text)?;
            Tests::Cavp(match expected {
                Some((path, text)) => {
                    parse_cavp(path, &text)?.answering(&request).map_err(within(path))?
                }
                None => request,
            })
        };
        Ok(Self { name: path.display().to_string(), tests })
    }

    pub fn from_cavp(name: String, file: cavp::File) -> Self {
        Self { name, tests: Tests::Cavp(file) }
    }

    /// Whether nothing says what the answers should be.
    pub fn is_request(&self) -> bool {
        match &self.tests {
            Tests::Cavp(file) => file.is_request(),
            Tests::Acvp(_, expected) => expected.is_none(),
        }
    }

    /// The usual ending of the response's file name.
    pub fn response_extension(&self) -> &'static str {
        match self.tests {
            Tests::Cavp(_) => "rsp",
            Tests::Acvp(..) => "response.json",
        }
    }

    fn cases(&self) -> Vec<&Case> {
        match &self.tests {
            Tests::Cavp(file) => file.records.iter().map(|record| &record.case).collect(),
            Tests::Acvp(prompt, _) => prompt.tests.iter().map(|test| &test.case).collect(),
        }
    }

    /// Refuses a sheet that needs something which the core lacks. NIST's `.rsp` files all have both
    /// directions, so there a one-way core may leave out a section.
    pub fn check(&self, core: &Core) -> Result<()> {
        let cases = self.cases();
        let is_rsp = matches!(&self.tests, Tests::Cavp(file) if !file.is_request());
        let runs_some = is_rsp && cases.iter().any(|case| case.check(core).is_ok());
        let lacks_direction =
            |case: &Case| !core.directions.contains(&case.mode.cipher_direction(case.direction));
        let mut required = cases.into_iter().filter(|case| !(runs_some && lacks_direction(case)));
        required.try_for_each(|case| case.check(core)).map_err(|error| error.within(&self.name))
    }

    pub fn response(&self, answers: &Answers) -> String {
        match &self.tests {
            Tests::Cavp(file) => file.response(answers),
            Tests::Acvp(prompt, _) => prompt.response(answers),
        }
    }

    pub fn report(&self, core: &Core, answers: &Answers) -> Report {
        let mut report =
            Report { file: self.name.clone(), cases: answers.len(), ..Report::default() };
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
        if let Tests::Cavp(file) = &self.tests {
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
            Tests::Cavp(file) => file.mismatch(index, &rows[0]),
            Tests::Acvp(prompt, expected) => {
                let test = &prompt.tests[index];
                Some(format!("{}: {}", test.id.place(), expected.as_ref()?.mismatch(test, rows)?))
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
        let supported = cases.into_iter().enumerate().filter(|(_, case)| case.check(core).is_ok());
        work.extend(supported.map(|(index, case)| (sheet, index, case)));
    }
    work.sort_by_key(|(_, _, case)| std::cmp::Reverse(case.blocks()));
    let bar = progress::bar(
        format_args!("{} blocks", core.name),
        work.iter().map(|(_, _, case)| case.blocks()).sum(),
    );
    let results = parallel::try_map_with(jobs, &work, open, |cipher, &(sheet, _, case)| {
        case.run(cipher.as_mut(), &|blocks| bar.inc(blocks))
            .map_err(|error| error.within(&sheets[sheet].name))
    })?;
    for ((sheet, index, _), rows) in work.into_iter().zip(results) {
        answers[sheet][index] = Some(rows);
    }
    Ok(answers)
}

fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let limit = MAX_FILE_MIB << 20;
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .cannot("read", path)?;
    if bytes.len() as u64 > limit {
        return Err(refused!("{} is over the limit of {MAX_FILE_MIB} MiB", path.display()));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A CAVP file can open with a bracket too, but its sections hold no braces.
fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('{')
        || text.contains("\"testGroups\"")
}

/// A mode by NIST's name for it, in which `CFB` has a segment size.
fn mode_named(name: &str) -> Result<Mode, String> {
    let lower = name.to_lowercase();
    (Mode::ALL.into_iter())
        .find(|&mode| lower == mode.name() || name.eq_ignore_ascii_case(nist_name(mode)))
        .ok_or_else(|| {
            format!("{name} is not supported: only AES in ECB, CBC, CFB128, OFB and CTR is")
        })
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
fn describe_mismatch(name: &str, expected: &str, ours: &str) -> String {
    let blocks = |text: &str| -> Vec<String> {
        text.to_lowercase()
            .as_bytes()
            .chunks(2 * BLOCK)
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
