//! Reads a file of tests in either format, with its expected results.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::schemes::{self, Format};
use super::suites::Reference;
use super::{MAX_FILE_MIB, Sheet, Tests, acvp, cavp, heading, title, unsupported};
use crate::catalogue::{AnyMode, Core};
use crate::refmodel::Scheme;
use crate::{Context, Error, Mode, Result, Size, paths, refused};

/// What a file may not say of itself.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub mode: Option<AnyMode>,
    pub block: Size,
    /// The tests of a scheme are read only for a core that has it.
    pub core: Option<&'a Core>,
}

impl<'a> Reading<'a> {
    pub(super) fn chained(mode: Option<Mode>) -> Self {
        Self { mode: mode.map(AnyMode::Mode), block: Size::Bits128, core: None }
    }

    /// The core, if it can run a scheme, which the file calls `name`.
    pub(super) fn core_with(self, scheme: Scheme, name: &str) -> Result<&'a Core, Fault> {
        let refuse = |why: &str| Fault::Unsupported(format!("{name} is not supported: {why}"));
        let core = self.core.ok_or_else(|| refuse("only a suite peripheral has it"))?;
        core.supports_scheme(scheme).map_err(|error| refuse(&error.to_string()))?;
        match self.block {
            Size::Bits128 => Ok(core),
            wide => Err(refuse(&format!("it is defined for blocks of 128 bits, not {wide}"))),
        }
    }

    /// Why a file for this algorithm, which is no chained mode, cannot be read as AESAVS's.
    pub(super) fn refuse(self, name: &str) -> Fault {
        match Scheme::ALL.into_iter().find(|scheme| name.eq_ignore_ascii_case(scheme.name())) {
            Some(scheme) => self.core_with(scheme, name).err().unwrap_or_else(|| {
                Fault::Malformed(format!("this lacks the fields of NIST's files for {name}"))
            }),
            None => Fault::Unsupported(unsupported(name)),
        }
    }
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
        cavp::File::parse_as(reading, &self.text, &self.name(), request)
    }

    /// `None` unless it has the fields of one of the schemes.
    fn scheme_file(&self, reading: Reading) -> Result<Option<schemes::File>, Fault> {
        let format = Format::detect(&self.text).map_err(|other| reading.refuse(other))?;
        let Some(format) = format else { return Ok(None) };
        let core = reading.core_with(format.scheme, &title(AnyMode::Scheme(format.scheme)))?;
        Ok(Some(schemes::File::parse(format, core, reading.mode, (&self.name(), &self.text))?))
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The sheet of a CAVP file that cannot be run.
    fn faulty(&self, fault: Fault) -> Result<Sheet> {
        let Fault::Unsupported(reason) = fault else {
            return Err(self.refuse(fault.into_message()));
        };
        let empty = cavp::File { header: Vec::new(), records: Vec::new(), line_end: "\n" };
        let reasons = vec![reason; cavp::count_records(&self.text).max(1)];
        Ok(Sheet::from_cavp(self.path.display().to_string(), empty).without(reasons))
    }
}

impl Sheet {
    /// `expected` is ACVP's expected results for a prompt, or the `.rsp` for a `.req`. Files of
    /// any but the modes of SP 800-38A are refused.
    pub fn read(path: &Path, expected: Option<&Path>, mode: Option<Mode>) -> Result<Self> {
        let sheet = Self::read_as(Reading::chained(mode), path, expected)?;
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
            (false, expected) => match source.scheme_file(reading) {
                Ok(Some(file)) => read_scheme(reading, &source, file, expected),
                Ok(None) => read_cavp(reading, &source, expected),
                Err(fault) => source.faulty(fault),
            },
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
        acvp::Prompt::parse_as(reading, &source.text, expected.as_ref()).map_err(refuse)?;
    expected.iter().try_for_each(|expected| expected.belongs_to(&prompt)).map_err(refuse)?;
    let (reasons, warnings): (Vec<_>, _) =
        (prompt.unsupported().cloned().collect(), prompt.warnings());
    let tests = Tests::Acvp(prompt, expected);
    let sheet = Sheet::new(source.path.display().to_string(), tests, reading.block);
    Ok(Sheet { warnings, ..sheet }.without(reasons))
}

const ANSWERED_TWICE: &str = "this has answers of its own, so --expected would hide them";

fn read_scheme(
    reading: Reading,
    source: &Source,
    mut file: schemes::File,
    expected: Option<&Source>,
) -> Result<Sheet> {
    if let Some(expected) = expected {
        if !file.is_request() {
            return Err(source.refuse(ANSWERED_TWICE));
        }
        (expected.scheme_file(reading).map_err(Fault::into_message))
            .and_then(|answers| file.take_answers(answers.ok_or("is not in the request's format")?))
            .map_err(|problem| expected.refuse(problem))?;
    }
    Ok(Sheet::from_scheme_file(source.path.display().to_string(), file))
}

fn read_cavp(reading: Reading, source: &Source, expected: Option<&Source>) -> Result<Sheet> {
    let sheet = |file, kind| {
        Sheet::new(source.path.display().to_string(), Tests::Cavp(file, kind), reading.block)
    };
    let (mut file, heading) = match source.cavp(reading, None) {
        Ok(read) => read,
        Err(fault) => return source.faulty(fault),
    };
    if let Some(expected) = expected {
        if !file.is_request() {
            return Err(source.refuse(ANSWERED_TWICE));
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
