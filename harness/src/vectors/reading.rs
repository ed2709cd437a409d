//! Reads a file of tests in either format, with its expected results.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::suites::Reference;
use super::{MAX_FILE_MIB, Sheet, Tests, acvp, cavp, heading};
use crate::{Context, Error, Mode, Result, Size, paths, refused};

/// What a file may not say of itself.
#[derive(Clone, Copy)]
pub struct Reading {
    pub mode: Option<Mode>,
    pub block: Size,
}

/// Why a file or a test cannot be run.
pub enum Fault {
    /// It is sound, but asks for what no core does, and so may be skipped.
    Unsupported(String),
    Malformed(String),
}

impl Fault {
    pub fn into_message(self) -> String {
        let (Self::Unsupported(message) | Self::Malformed(message)) = self;
        message
    }
}

impl From<String> for Fault {
    fn from(problem: String) -> Self {
        Self::Malformed(problem)
    }
}

struct Source<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> Source<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let limit = MAX_FILE_MIB << 20;
        File::open(paths::source(path))
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .cannot("read", path)?;
        if bytes.len() as u64 > limit {
            return Err(refused!("{} is over the limit of {MAX_FILE_MIB} MiB", path.display()));
        }
        let source = Self { path, text: encoding_rs::UTF_8.decode(&bytes).0.into_owned() };
        if source.text.trim().is_empty() {
            Err(source.refuse("no test vectors: the file is empty"))
        } else if source.text.contains('\0') {
            Err(source.refuse(
                "no test vectors: NUL bytes make this a binary file, not CAVP's text or ACVP's JSON; \
                 unpack an archive first, and save text as UTF-8",
            ))
        } else {
            Ok(source)
        }
    }

    fn refuse(&self, problem: impl Into<String>) -> Error {
        Error::Refused(problem.into()).within(self.path.display())
    }

    /// A CAVP file can open with a bracket too, but its sections hold no braces.
    fn is_json(&self) -> bool {
        let text = self.text.trim_start();
        text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('{')
            || text.contains("\"testGroups\"")
    }

    fn cavp(
        &self,
        reading: Reading,
        request: Option<&heading::Heading>,
    ) -> Result<(cavp::File, heading::Heading), Fault> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        cavp::File::parse_as(reading, &self.text, &name, request)
    }
}

impl Sheet {
    /// `expected` is ACVP's expected results for a prompt, or the `.rsp` for a `.req`.
    pub fn read(path: &Path, expected: Option<&Path>, mode: Option<Mode>) -> Result<Self> {
        let sheet = Self::read_as(Reading { mode, block: Size::Bits128 }, path, expected)?;
        sheet.check_algorithms().map(|()| sheet)
    }

    /// As [`Self::read`], but leaves it to [`Self::check`] to refuse tests that no core can run.
    pub(crate) fn read_as(reading: Reading, path: &Path, expected: Option<&Path>) -> Result<Self> {
        let source = Source::read(path)?;
        let expected = expected.map(Source::read).transpose()?;
        match (source.is_json(), expected.as_ref()) {
            (true, Some(other)) if !other.is_json() => {
                Err(other.refuse("this is not JSON, as the expected results of an ACVP prompt are"))
            }
            (false, Some(other)) if other.is_json() => {
                Err(other
                    .refuse("this is JSON, but the expected results of a CAVP file are a .rsp"))
            }
            (true, expected) => read_acvp(reading, &source, expected),
            (false, expected) => read_cavp(reading, &source, expected),
        }
    }
}

fn read_acvp(reading: Reading, source: &Source, expected: Option<&Source>) -> Result<Sheet> {
    let parse = |source: &Source| {
        acvp::Expected::parse(&source.text).map_err(|problem| source.refuse(problem))
    };
    let expected = expected.map(parse).transpose()?;
    let refuse = |problem| source.refuse(problem);
    let prompt =
        acvp::Prompt::parse_as(reading.block, &source.text, expected.as_ref()).map_err(refuse)?;
    expected.iter().try_for_each(|expected| expected.belongs_to(&prompt)).map_err(refuse)?;
    let (reasons, warnings): (Vec<_>, _) =
        (prompt.unsupported().cloned().collect(), prompt.warnings());
    let tests = Tests::Acvp(prompt, expected);
    let mut sheet =
        Sheet { warnings, ..Sheet::new(source.path.display().to_string(), tests, reading.block) };
    reasons.into_iter().for_each(|reason| *sheet.unsupported.entry(reason).or_default() += 1);
    Ok(sheet)
}

fn read_cavp(reading: Reading, source: &Source, expected: Option<&Source>) -> Result<Sheet> {
    let sheet = |file, kind| {
        Sheet::new(source.path.display().to_string(), Tests::Cavp(file, kind), reading.block)
    };
    let (mut file, heading) = match source.cavp(reading, None) {
        Ok(read) => read,
        Err(Fault::Malformed(problem)) => return Err(source.refuse(problem)),
        Err(Fault::Unsupported(reason)) => {
            let empty = cavp::File { header: Vec::new(), records: Vec::new(), line_end: "\n" };
            let unsupported = [(reason, cavp::count_records(&source.text).max(1))].into();
            return Ok(Sheet { unsupported, ..sheet(empty, heading::KNOWN_ANSWER) });
        }
    };
    if let Some(expected) = expected {
        if !file.is_request() {
            return Err(source.refuse("this has answers of its own, so --expected would hide them"));
        }
        let answers = expected.cavp(reading, Some(&heading)).map_err(Fault::into_message);
        file = answers
            .and_then(|(answers, _)| answers.answering(&file))
            .map_err(|problem| expected.refuse(problem))?;
    }
    if let Some(block) = true_block(&file.records[0], reading.block) {
        return Err(source.refuse(format!(
            "these are vectors for blocks of {block} bits, not {}: pass --block-bits {block}",
            reading.block
        )));
    }
    Ok(Sheet { warnings: heading.warnings, ..sheet(file, heading.kind) })
}

/// The block size at which a record's answer is right, if that is not `block`. Without an IV, one
/// wide block cannot otherwise be told from two of AES, and the core would be blamed.
fn true_block(record: &cavp::Record, block: Size) -> Option<Size> {
    let (case, answer) = (&record.case, record.answer.as_ref()?);
    let is_right = |size| {
        case.validate_as(size).is_ok()
            && case
                .run_as(size, &mut Reference::default(), &|_| ())
                .is_ok_and(|rows| rows[0].output == *answer)
    };
    Size::ALL.into_iter().find(|&size| size != block && is_right(size))
}
