//! Splits a CAVP file for a scheme into records, each with the fields that apply to it.

use std::ops::Range;

use super::format::{COUNT, FAIL, Format};
use crate::Direction;
use crate::refmodel::Scheme;
use crate::vectors::cavp::{bracketed, section_named};

#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// The index of its line.
    pub index: usize,
    pub name: &'static str,
    pub value: &'a str,
}

pub struct Paragraph<'a> {
    /// From its `Count` to its last field.
    pub lines: Range<usize>,
    pub count: u32,
    /// XTS's `[ENCRYPT]` or `[DECRYPT]`.
    pub section: Option<Direction>,
    pub own: Vec<Field<'a>>,
    /// Those that are given once, for its file or its section.
    pub shared: Vec<Field<'a>>,
}

impl<'a> Paragraph<'a> {
    pub fn get(&self, name: &str) -> Option<Field<'a>> {
        self.own.iter().chain(&self.shared).find(|field| field.name == name).copied()
    }

    /// That of its section, in the one format whose sections give it.
    pub fn direction(&self, format: &Format) -> Result<Option<Direction>, String> {
        match self.section {
            None if format.scheme == Scheme::Xts => {
                Err(format!("{} comes before any [ENCRYPT] or [DECRYPT] section", self.place()))
            }
            section => Ok(section),
        }
    }

    pub fn place(&self) -> String {
        format!("line {}, {COUNT} = {}", self.lines.start + 1, self.count)
    }
}

enum Line<'a> {
    Section(Direction),
    /// As in `[Alen = 0, Plen = 0]`.
    Bracket(Vec<Field<'a>>),
    Field(Field<'a>),
}

fn read_line<'a>(format: &Format, index: usize, line: &'a str) -> Result<Line<'a>, String> {
    let field = |text: &'a str| {
        let bare = text.eq_ignore_ascii_case(FAIL).then_some((FAIL, ""));
        let (name, value) =
            (text.split_once('=').or(bare)).ok_or("expected NAME = value; is the file cut off?")?;
        let name = format.field(name).filter(|name| *name != FAIL || bare.is_some());
        let name = name.ok_or_else(|| {
            let fields = Vec::from_iter(format.fields()).join(", ");
            format!("the only fields of a file for {} are {fields}", format.scheme)
        })?;
        Ok::<_, String>(Field { index, name, value: value.trim() })
    };
    let Some(inner) = bracketed(line) else { return field(line).map(Line::Field) };
    match section_named(inner).filter(|_| format.scheme == Scheme::Xts) {
        Some(direction) => Ok(Line::Section(direction)),
        None => inner.split(',').map(field).collect::<Result<_, _>>().map(Line::Bracket),
    }
}

/// What has been read so far.
#[derive(Default)]
struct Reader<'a> {
    paragraphs: Vec<Paragraph<'a>>,
    section: Option<Direction>,
    shared: Vec<Field<'a>>,
    /// How many of `shared` came before the first bracket, and so hold for the whole file.
    lasting: Option<usize>,
    in_record: bool,
}

impl<'a> Reader<'a> {
    fn take(&mut self, line: Line<'a>) -> Result<(), String> {
        match line {
            Line::Section(direction) => {
                self.open_section();
                self.section = Some(direction);
                Ok(())
            }
            Line::Bracket(fields) => {
                self.open_section();
                fields.into_iter().try_for_each(|field| self.add(field))
            }
            Line::Field(Field { index, name: COUNT, value }) => {
                let count = value.parse().map_err(|_| format!("{COUNT} is not a number"))?;
                let (section, own, shared) = (self.section, Vec::new(), self.shared.clone());
                let lines = index..index + 1;
                self.paragraphs.push(Paragraph { lines, count, section, own, shared });
                self.in_record = true;
                Ok(())
            }
            Line::Field(field) => self.add(field),
        }
    }

    /// A bracket after a record ends the section before. One after another bracket adds to it.
    fn open_section(&mut self) {
        let lasting = *self.lasting.get_or_insert(self.shared.len());
        if std::mem::take(&mut self.in_record) {
            self.shared.truncate(lasting);
        }
    }

    fn add(&mut self, field: Field<'a>) -> Result<(), String> {
        let record = self.paragraphs.last_mut().filter(|_| self.in_record);
        let own = record.iter().flat_map(|record| &record.own);
        if own.chain(&self.shared).any(|other| other.name == field.name) {
            return Err(format!("a second {} for one record; is a line missing?", field.name));
        }
        match record {
            Some(record) => {
                record.own.push(field);
                record.lines.end = field.index + 1;
            }
            None => self.shared.push(field),
        }
        Ok(())
    }
}

/// How many lines make the header, and the records. Any line before the first field is a title.
pub fn split<'a>(
    format: &Format,
    lines: &'a [String],
) -> Result<(usize, Vec<Paragraph<'a>>), String> {
    let mut read = (lines.iter().map(|line| line.trim()).enumerate())
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(index, line)| (index, read_line(format, index, line)))
        .skip_while(|(_, line)| line.is_err())
        .peekable();
    let header = read.peek().map_or(lines.len(), |(index, _)| *index);
    let mut reader = Reader::default();
    for (index, line) in read {
        let taken = line.and_then(|line| reader.take(line));
        taken.map_err(|problem| format!("line {}: {problem}", index + 1))?;
    }
    match reader.in_record {
        true => Ok((header, reader.paragraphs)),
        false => Err("the last section has no records: the file is cut off".into()),
    }
}
