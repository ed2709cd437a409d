//! A CAVP `.req` or `.rsp` for a scheme.

use std::ops::Range;

use super::format::{Format, RESULT};
use super::layout::{self, Paragraph};
use super::record::{Reader, answer_lines};
use super::{SchemeCase, Verdict, output};
use crate::Direction;
use crate::catalogue::{AnyMode, Core};
use crate::refmodel::Scheme;
use crate::vectors::heading::KNOWN_ANSWER;
use crate::vectors::{Fault, INTERNAL_IV, Row};

pub struct Record {
    pub place: String,
    pub case: SchemeCase,
    /// `None` in a request.
    answer: Option<Verdict>,
    /// The indices of its lines.
    lines: Range<usize>,
}

pub struct File {
    /// Each line, and whether a response repeats it.
    lines: Vec<(String, bool)>,
    line_end: &'static str,
    pub records: Vec<Record>,
    /// The reason for each record that the hardware cannot run.
    pub unsupported: Vec<String>,
    /// NIST's name for the test.
    pub kind: &'static str,
    pub warnings: Vec<String>,
}

/// NIST's kind of test, by its line in the header or else by the file's name.
fn kind(
    format: &Format,
    header: &[String],
    name: &str,
) -> Result<(&'static str, Option<Direction>), String> {
    let begins = |text: &str, start: &str| {
        let words = Vec::from_iter(text.trim_start_matches(['#', '"', ' ']).split_whitespace());
        words.join(" ").to_lowercase().starts_with(&start.to_lowercase())
    };
    let mut kinds = format.kinds.iter();
    let named = kinds.clone().find(|(_, start, ..)| begins(name, start));
    let titled = kinds.find(|(_, _, start, _)| header.iter().any(|line| begins(line, start)));
    match (titled, named) {
        (Some((titled, .., one)), Some((named, .., other))) if one != other => Err(format!(
            "the header says {titled}, but the file's name says {named}: correct one of them"
        )),
        _ => Ok(titled.or(named).map_or((KNOWN_ANSWER, None), |&(kind, .., way)| (kind, way))),
    }
}

/// The direction of a file with no title: a record's question comes before its answer.
fn direction_by_fields(format: &Format, first: &Paragraph, is_req: bool) -> Direction {
    let texts = format.texts(Direction::Encrypt);
    let decrypts = match first.own.iter().find(|field| texts.contains(&field.name)) {
        Some(field) => field.name == format.ciphertext,
        None => {
            let has_tag = first.get(format.tag.value).is_some_and(|tag| tag.value.len() > 1);
            first.get(RESULT).is_some() || (is_req && has_tag)
        }
    };
    if decrypts { Direction::Decrypt } else { Direction::Encrypt }
}

impl File {
    /// `option` is `--mode`, which must be the file's, and can keep GCM's tests from being GMAC's.
    pub fn parse(
        format: &'static Format,
        core: &Core,
        option: Option<AnyMode>,
        (name, text): (&str, &str),
    ) -> Result<Self, String> {
        if let Some(mode) = option
            && mode.scheme().is_none_or(|scheme| Format::of(scheme).scheme != format.scheme)
        {
            return Err(format!("--mode says {mode}, but the fields are {}'s", format.scheme));
        }
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<_> = text.lines().map(str::to_owned).collect();
        let (header, paragraphs) = layout::split(format, &lines)?;
        let (kind, titled) = kind(format, &lines[..header], name)?;
        let name = name.to_lowercase();
        let whole = titled
            .unwrap_or_else(|| direction_by_fields(format, &paragraphs[0], name.ends_with(".req")));
        let reader = |paragraph| {
            let section = Paragraph::direction(paragraph, format)?;
            Ok::<_, String>(Reader { format, direction: section.unwrap_or(whole), paragraph })
        };
        let readers = paragraphs.iter().map(reader).collect::<Result<Vec<_>, _>>()?;
        let is_request = !name.ends_with(".rsp") && !readers.iter().any(Reader::has_answer);

        let mut file = Self {
            lines: lines.iter().map(|line| (line.clone(), true)).collect(),
            line_end,
            records: Vec::new(),
            unsupported: Vec::new(),
            kind,
            warnings: Vec::from_iter(missing_section(&lines[..header], &paragraphs)),
        };
        for reader in &readers {
            let (paragraph, place) = (reader.paragraph, reader.paragraph.place());
            let at = |problem: String| format!("{place}: {problem}");
            let case = match name.starts_with("gcmencryptintiv") {
                true => Err(Fault::Unsupported(INTERNAL_IV.into())),
                false => reader.case(),
            };
            match case {
                Err(Fault::Malformed(problem)) => return Err(at(problem)),
                Err(Fault::Unsupported(reason)) => {
                    file.unsupported.push(reason);
                    leave_out(&mut file.lines, &paragraph.lines);
                }
                Ok(mut case) => {
                    let is_gmac =
                        case.text.is_empty() && option != Some(AnyMode::Scheme(case.scheme));
                    if case.scheme == Scheme::Gcm && is_gmac {
                        case.scheme = Scheme::Gmac;
                    }
                    case.validate(core).map_err(at)?;
                    let answer = (!is_request).then(|| reader.answer(&case));
                    let answer = answer.transpose().map_err(at)?;
                    for field in &paragraph.own {
                        file.lines[field.index].1 = !format.answers(case.direction, field.name);
                    }
                    file.records.push(Record {
                        place,
                        case,
                        answer,
                        lines: paragraph.lines.clone(),
                    });
                }
            }
        }
        Ok(file)
    }

    pub fn is_request(&self) -> bool {
        self.records.iter().all(|record| record.answer.is_none())
    }

    /// Takes the answers of a file that answers this request, and nothing else.
    pub fn take_answers(&mut self, answers: Self) -> Result<(), String> {
        let mut given = answers.records.into_iter();
        for asked in &mut self.records {
            asked.answer =
                given.next().filter(|one| one.case == asked.case).and_then(|one| one.answer);
            if asked.answer.is_none() {
                return Err(format!("does not answer the request's {}", asked.place));
            }
        }
        given.next().map_or(Ok(()), |extra| Err(format!("{} is not in the request", extra.place)))
    }

    /// How the core's `rows` contradict a record.
    pub fn mismatch(&self, index: usize, rows: &[Row]) -> Option<String> {
        let Record { place, case, answer, .. } = &self.records[index];
        let names = Format::of(case.scheme).outputs(case.direction);
        Some(format!("{place}: {}", case.mismatch(names, answer.as_ref()?, rows)?))
    }

    /// The `.rsp` text, which is the file's own with the core's answers.
    pub fn response(&self, answers: &[Option<Vec<Row>>]) -> String {
        let mut answered = self.records.iter().zip(answers).peekable();
        let (mut own, mut lines) = (self.lines.clone(), Vec::new());
        for (skipped, _) in answered.clone().filter(|(_, rows)| rows.is_none()) {
            leave_out(&mut own, &skipped.lines);
        }
        for (index, (line, is_repeated)) in own.into_iter().enumerate() {
            lines.extend(is_repeated.then_some(line));
            if let Some((record, Some(rows))) =
                answered.next_if(|(one, _)| one.lines.end == index + 1)
            {
                lines.extend(answer_lines(&record.case, output(rows)));
            }
        }
        lines.join(self.line_end) + self.line_end
    }
}

/// Keeps a record out of the response, with the blank lines after it.
fn leave_out(lines: &mut [(String, bool)], record: &Range<usize>) {
    let lines = lines.iter_mut().enumerate().skip(record.start);
    let lines =
        lines.take_while(|(index, line)| record.contains(index) || line.0.trim().is_empty());
    lines.for_each(|(_, line)| line.1 = false);
}

/// Warns of an XTS file that has lost a section which its header announces.
fn missing_section(header: &[String], paragraphs: &[Paragraph]) -> Option<String> {
    let first = paragraphs[0].section?;
    let announces_both = header.iter().any(|line| line.to_lowercase().contains("encrypt/decrypt"));
    (announces_both && paragraphs.iter().all(|paragraph| paragraph.section == Some(first))).then(
        || format!("the header announces both directions, but every record {first}s; is the file cut off?"),
    )
}
