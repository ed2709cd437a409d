//! CAVP's AESAVS text files: `.req` asks, `.rsp` also answers.

use std::fmt::Write;

use super::case::{Case, MONTE_CARLO_ROWS, Procedure, Row};
use super::heading::{Clues, Heading, MONTE_CARLO};
use super::{Fault, Reading, describe_mismatch, unhex};
use crate::{Direction, Mode, Size};

const FIELDS: [&str; 4] = ["KEY", "IV", "PLAINTEXT", "CIPHERTEXT"];

/// One `COUNT` paragraph.
#[derive(Clone)]
pub struct Record {
    /// Where it starts in its file; 0 in a file that was generated.
    pub line: usize,
    pub count: usize,
    pub case: Case,
    pub answer: Option<Vec<u8>>,
}

impl Record {
    pub fn place(&self) -> String {
        let record = format!("[{}] COUNT = {}", section_name(self.case.direction), self.count);
        match self.line {
            0 => record,
            line => format!("line {line}, {record}"),
        }
    }
}

pub struct File {
    /// The comment lines before the first section, which a response repeats.
    pub header: Vec<String>,
    pub records: Vec<Record>,
    pub line_end: &'static str,
}

impl File {
    /// `name` is the file's name, which gives the mode and the test when NIST's line in the header
    /// does not. `mode` is for a file that has neither, and is refused if it contradicts that line.
    pub fn parse(text: &str, name: &str, mode: Option<Mode>) -> Result<Self, String> {
        let reading = Reading::chained(mode);
        Ok(Self::parse_as(reading, text, name, None).map_err(Fault::into_message)?.0)
    }

    /// `request` is the heading of the file that this one should answer.
    pub(super) fn parse_as(
        reading: Reading,
        text: &str,
        name: &str,
        request: Option<&Heading>,
    ) -> Result<(Self, Heading), Fault> {
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (header, paragraphs) = split(&text);
        let clues = Clues::new(reading, &text, &header, name);
        let paragraphs = paragraphs.map_err(|problem| clues.explain(problem))?;
        let has_answers = paragraphs.iter().all(Paragraph::has_answer);
        let heading = clues.heading(request, has_answers)?;
        let monte_carlo = heading.kind == MONTE_CARLO;
        let mut records = (paragraphs.iter())
            .map(|paragraph| paragraph.record(heading.mode, monte_carlo, reading.block))
            .collect::<Result<Vec<_>, _>>()?;

        let unanswered = records.iter().find(|record| record.answer.is_none());
        let is_request =
            !name.to_lowercase().ends_with(".rsp") && records.iter().all(|r| r.answer.is_none());
        if let Some(record) = unanswered.filter(|_| !is_request) {
            let field = text_fields(record.case.direction)[1];
            return Err(Fault::Malformed(format!(
                "{}: no {field}: the file is cut off, or is a request and should end in .req",
                record.place()
            )));
        }
        if is_request && monte_carlo {
            for record in &mut records {
                record.case.procedure = Procedure::MonteCarlo { rows: MONTE_CARLO_ROWS };
            }
        }
        Ok((Self { header, records, line_end }, heading))
    }

    pub fn is_request(&self) -> bool {
        self.records.iter().all(|record| record.answer.is_none())
    }

    /// Checks that this file answers `request`, and nothing else.
    pub fn answering(self, request: &File) -> Result<Self, String> {
        let mut answers = self.records.iter().filter(|record| record.answer.is_some());
        for asked in &request.records {
            let rows =
                if let Procedure::MonteCarlo { rows } = asked.case.procedure { rows } else { 1 };
            let rows: Vec<_> = answers.by_ref().take(rows).collect();
            let chained = (asked.count..).zip(&rows).all(|(count, row)| row.count == count);
            let blocks: u64 = rows.iter().map(|row| row.case.blocks()).sum();
            if !chained || blocks != asked.case.blocks() || !rows[0].case.asks_as(&asked.case) {
                return Err(format!("does not answer the request's {}", asked.place()));
            }
        }
        match answers.next() {
            Some(extra) => Err(format!("{} is not in the request", extra.place())),
            None => Ok(self),
        }
    }

    /// How the core's `row` contradicts a record: in its answer, or in the Monte Carlo row after it.
    pub fn mismatch(&self, index: usize, row: &Row) -> Option<String> {
        self.mismatch_as(Size::Bits128, index, row)
    }

    pub(super) fn mismatch_as(&self, block: Size, index: usize, row: &Row) -> Option<String> {
        let record = &self.records[index];
        let expected = record.answer.as_ref()?;
        if *expected != row.output {
            let field = text_fields(record.case.direction)[1];
            return Some(format!(
                "{}: {}",
                record.place(),
                describe_mismatch(block, field, &hex::encode(expected), &hex::encode(&row.output))
            ));
        }
        let next = self.records.get(index + 1)?;
        let follows =
            (next.case.direction, next.count) == (record.case.direction, record.count + 1);
        (follows && !next.case.asks_as(row.next.as_ref()?))
            .then(|| format!("{}: does not continue the Monte Carlo chain", next.place()))
    }

    /// A section that the header announces and the file lacks: the mark of a file cut between records.
    pub fn missing_section(&self) -> Option<&'static str> {
        let announces_both =
            self.header.iter().any(|line| line.to_lowercase().contains("encrypt and decrypt"));
        Direction::ALL
            .into_iter()
            .find(|&direction| {
                announces_both && self.records.iter().all(|r| r.case.direction != direction)
            })
            .map(section_name)
    }

    /// The `.rsp` text. `answers` has the rows of each record, or `None` for one to leave out.
    pub fn response(&self, answers: &[Option<Vec<Row>>]) -> String {
        let mut text: String = self.header.iter().map(|line| format!("{line}\n")).collect();
        text.push('\n');
        let mut section = None;
        for (record, rows) in self.records.iter().zip(answers) {
            let direction = record.case.direction;
            for (offset, row) in rows.iter().flatten().enumerate() {
                if section.replace(direction) != Some(direction) {
                    let _ = writeln!(text, "[{}]\n", section_name(direction));
                }
                let _ = writeln!(text, "COUNT = {}", record.count + offset);
                let [input, output] = text_fields(direction);
                for (field, value) in
                    [("KEY", &row.key), ("IV", &row.iv), (input, &row.input), (output, &row.output)]
                {
                    if !value.is_empty() {
                        let _ = writeln!(text, "{field} = {}", hex::encode(value));
                    }
                }
                text.push('\n');
            }
        }
        text.replace('\n', self.line_end)
    }
}

fn section_name(direction: Direction) -> &'static str {
    match direction {
        Direction::Encrypt => "ENCRYPT",
        Direction::Decrypt => "DECRYPT",
    }
}

/// The names of a record's question and answer.
fn text_fields(direction: Direction) -> [&'static str; 2] {
    match direction {
        Direction::Encrypt => ["PLAINTEXT", "CIPHERTEXT"],
        Direction::Decrypt => ["CIPHERTEXT", "PLAINTEXT"],
    }
}

/// How many numbered records a file has, whatever its algorithm.
pub(super) fn count_records(text: &str) -> usize {
    let is_count = |line: &&str| {
        line.split('=').next().is_some_and(|name| name.trim().eq_ignore_ascii_case("COUNT"))
    };
    text.split(['\r', '\n']).filter(is_count).count()
}

/// A record's fields as written, each with its line number.
struct Paragraph<'a> {
    line: usize,
    direction: Direction,
    count: usize,
    fields: Vec<(usize, &'static str, &'a str)>,
}

/// Splits off the header even when the rest is malformed, since it may name a foreign algorithm.
fn split(text: &str) -> (Vec<String>, Result<Vec<Paragraph<'_>>, String>) {
    let mut lines =
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).peekable();
    let mut header = Vec::new();
    while let Some((_, line)) = lines.next_if(|(_, line)| !opens_the_tests(line)) {
        header.push(if line.starts_with('#') { line.to_owned() } else { format!("# {line}") });
    }
    (header, paragraphs(lines.filter(|(_, line)| !line.starts_with('#'))))
}

/// Whether a line is a section or a field. Any other before the first of those is a title.
fn opens_the_tests(line: &str) -> bool {
    let name = line.split_once('=').map_or("", |(name, _)| name.trim());
    let is_field = FIELDS.iter().chain(&["COUNT"]).any(|field| name.eq_ignore_ascii_case(field));
    is_field || bracketed(line).and_then(section_named).is_some()
}

pub(super) fn bracketed(line: &str) -> Option<&str> {
    line.strip_prefix('[')?.strip_suffix(']')
}

pub(super) fn section_named(name: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&d| name.trim().eq_ignore_ascii_case(section_name(d)))
}

fn paragraphs<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Vec<Paragraph<'a>>, String> {
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    let mut section = None;
    let mut section_is_empty = false;
    for (number, line) in lines {
        let at = |problem: &str| format!("line {number}: {problem}");
        if let Some(name) = bracketed(line) {
            section = Some(section_named(name).ok_or_else(|| {
                at("the only sections of an AESAVS file are [ENCRYPT] and [DECRYPT]")
            })?);
            section_is_empty = true;
            continue;
        }
        let (name, value) = line
            .split_once('=')
            .ok_or_else(|| at("expected NAME = value; is the file cut off?"))?;
        let (name, value) = (name.trim(), value.trim());
        let direction =
            section.ok_or_else(|| at("a field comes before any [ENCRYPT] or [DECRYPT] section"))?;
        if name.eq_ignore_ascii_case("COUNT") {
            let count = value.parse::<u32>().map_err(|_| at("COUNT is not a number"))? as usize;
            paragraphs.push(Paragraph { line: number, direction, count, fields: Vec::new() });
            section_is_empty = false;
            continue;
        }
        let field = (FIELDS.into_iter())
            .find(|field| name.eq_ignore_ascii_case(field))
            .ok_or_else(|| {
                at("the only fields of an AESAVS file are COUNT, KEY, IV, PLAINTEXT and CIPHERTEXT")
            })?;
        let paragraph = paragraphs.last_mut().filter(|_| !section_is_empty);
        let paragraph = paragraph.ok_or_else(|| at("a record must begin with COUNT"))?;
        if paragraph.fields.iter().any(|(_, name, _)| *name == field) {
            return Err(at(&format!("a second {field} in one record; is a COUNT line missing?")));
        }
        paragraph.fields.push((number, field, value));
    }
    match section {
        None => Err("no test vectors: this is neither CAVP's format, which has an [ENCRYPT] or \
                     [DECRYPT] section, nor ACVP's JSON"
            .into()),
        Some(_) if section_is_empty => {
            Err("the last section has no records: the file is cut off".into())
        }
        Some(_) => Ok(paragraphs),
    }
}

impl Paragraph<'_> {
    /// A field's bytes. Some labs leave `?` or nothing where a request's answer goes.
    fn field(&self, wanted: &str) -> Result<Option<Vec<u8>>, String> {
        let found = self
            .fields
            .iter()
            .find(|(_, name, value)| *name == wanted && !["", "?"].contains(value));
        found
            .map(|(line, name, value)| {
                unhex(name, value).map_err(|problem| format!("line {line}: {problem}"))
            })
            .transpose()
    }

    fn has_answer(&self) -> bool {
        self.field(text_fields(self.direction)[1]) != Ok(None)
    }

    fn record(&self, mode: Mode, monte_carlo: bool, block: Size) -> Result<Record, String> {
        let at = |problem: String| format!("line {}, COUNT = {}: {problem}", self.line, self.count);
        let required =
            |name| self.field(name)?.ok_or_else(|| at(format!("no {name}; is the file cut off?")));
        let [input, output] = text_fields(self.direction);
        let case = Case {
            mode,
            direction: self.direction,
            key: required("KEY")?,
            iv: if mode == Mode::Ecb {
                self.field("IV")?.unwrap_or_default()
            } else {
                required("IV")?
            },
            input: required(input)?,
            procedure: if monte_carlo {
                Procedure::MonteCarlo { rows: 1 }
            } else {
                Procedure::Message
            },
        };
        case.validate_as(block).map_err(at)?;
        let answer = self.field(output)?;
        if answer.as_ref().is_some_and(|answer| answer.len() != case.input.len()) {
            return Err(at(format!("{input} and {output} differ in length; is the file cut off?")));
        }
        Ok(Record { line: self.line, count: self.count, case, answer })
    }
}
