//! ACVP's JSON: prompts, responses and expected results.

mod document;
mod expected;
mod fields;
mod schemes;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

pub use document::Id;
use document::{Entry, Label, entries, is_set, parse_json};
pub use expected::Expected;
use schemes::SchemeTest;
use serde_json::{Map, Value, json};

use super::case::{Case, Procedure, Row};
use super::{Fault, Reading};
use crate::Direction;

pub struct Test {
    pub id: Id,
    pub case: Case,
    label: Arc<Label>,
    /// Its `testType`.
    pub(super) kind: &'static str,
    /// The prompt left the IV to us (RFC 3686), so the response states it.
    reports_iv: bool,
}

impl Test {
    /// The test's entry in a response.
    pub fn answer(&self, rows: &[Row]) -> Value {
        let [input, output] = text_fields(self.case.direction);
        let mut entry = json!({ "tcId": self.id.test });
        if let Procedure::MonteCarlo { .. } = self.case.procedure {
            let row = |row: &Row| -> Value {
                let fields = [
                    ("key", &row.key),
                    ("iv", &row.iv),
                    (input, &row.input),
                    (output, &row.output),
                ];
                fields
                    .into_iter()
                    .filter(|(_, bytes)| !bytes.is_empty())
                    .map(|(name, bytes)| (name, hex::encode_upper(bytes)))
                    .collect()
            };
            entry["resultsArray"] = rows.iter().map(row).collect();
        } else {
            entry[output] = hex::encode_upper(&rows[0].output).into();
        }
        if self.reports_iv {
            entry["iv"] = hex::encode_upper(&self.case.iv).into();
        }
        entry
    }
}

pub struct Prompt {
    document: Value,
    pub tests: Vec<Test>,
    /// Their answers follow those of `tests`.
    pub(super) scheme_tests: Vec<SchemeTest>,
    /// The tests that no core can run, each with the reason.
    unsupported: Vec<(Arc<Label>, Id, String)>,
    unknown_fields: BTreeSet<String>,
}

impl Prompt {
    /// With `expected`, an IV that the prompt leaves to us is taken from there, so that the answers compare.
    pub fn parse(text: &str, expected: Option<&Expected>) -> Result<Self, String> {
        let prompt = Self::parse_as(Reading::chained(None), text, expected)?;
        let reason = prompt.unsupported().next().cloned();
        reason.map_or(Ok(prompt), Err)
    }

    /// As [`Self::parse`], but sets aside the tests that no core can run.
    pub(super) fn parse_as(
        reading: Reading,
        text: &str,
        expected: Option<&Expected>,
    ) -> Result<Self, String> {
        let document = parse_json(text)?;
        let mut prompt = Self {
            document: Value::Null,
            tests: Vec::new(),
            scheme_tests: Vec::new(),
            unsupported: Vec::new(),
            unknown_fields: BTreeSet::new(),
        };
        for entry in entries(&document)? {
            match prompt.add(reading, &entry, expected) {
                Ok(()) => {}
                Err(Fault::Unsupported(reason)) => {
                    prompt.unsupported.push((entry.label, entry.id, reason))
                }
                Err(Fault::Malformed(problem)) => {
                    return Err(format!("{}: {problem}", entry.id.place()));
                }
            }
        }
        Ok(Self { document, ..prompt })
    }

    fn add(
        &mut self,
        reading: Reading,
        entry: &Entry,
        expected: Option<&Expected>,
    ) -> Result<(), Fault> {
        if let Some(scheme) = entry.scheme()? {
            let core = reading.core_with(scheme, &entry.word("algorithm")?)?;
            self.scheme_tests.push(entry.read_scheme(scheme, core)?);
            self.unknown_fields.extend(entry.fields_unknown_to(scheme).cloned());
        } else {
            let iv =
                expected.and_then(|expected| expected.entry(&entry.label, entry.id)?.get("iv"));
            self.tests.push(entry.read(reading.block, iv)?);
            self.unknown_fields.extend(entry.unknown_fields().cloned());
        }
        Ok(())
    }

    /// The reason for each test that was set aside.
    pub(super) fn unsupported(&self) -> impl Iterator<Item = &String> {
        self.unsupported.iter().map(|(_, _, reason)| reason)
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let warning =
            |name| format!("the field {name:?} is not one of ACVP's for AES, and was not used");
        self.unknown_fields.iter().map(warning).collect()
    }

    /// Names a test's vector set too, if there are several.
    fn place(&self, label: &Label, id: Id) -> String {
        match self.document.as_array().into_iter().flatten().filter(|part| is_set(part)).count() {
            0 | 1 => id.place(),
            _ => format!("{} of {}", id.place(), label),
        }
    }

    /// The response, in the prompt's envelope. `answers` has each test's rows, or `None` for one to leave out.
    pub fn response(&self, answers: &[Option<Vec<Row>>]) -> String {
        let chained = (self.tests.iter().zip(answers))
            .filter_map(|(test, rows)| Some((test.id, test.answer(rows.as_ref()?))));
        let schemes = (self.scheme_tests.iter().zip(answers.iter().skip(self.tests.len())))
            .filter_map(|(test, rows)| Some((test.id, test.answer(rows.as_ref()?))));
        let answered: Vec<_> = chained.chain(schemes).collect();
        let mut groups_of: HashMap<usize, Vec<Value>> = HashMap::new();
        for group in answered.chunk_by(|(a, _), (b, _)| (a.set, a.group) == (b.set, b.group)) {
            let id = group[0].0;
            let tests: Value = group.iter().map(|(_, answer)| answer.clone()).collect();
            groups_of.entry(id.set).or_default().push(json!({ "tgId": id.group, "tests": tests }));
        }
        let mut sets = 0..;
        let mut answer = |part: &Value| {
            let Some(set) = part.as_object().filter(|_| is_set(part)) else { return part.clone() };
            let echoed = ["vsId", "algorithm", "mode", "revision", "isSample"];
            let mut response: Map<_, _> = set
                .iter()
                .filter(|(name, _)| echoed.contains(&name.as_str()))
                .map(|(n, v)| (n.clone(), v.clone()))
                .collect();
            response.insert(
                "testGroups".into(),
                sets.next().and_then(|set| groups_of.remove(&set)).unwrap_or_default().into(),
            );
            Value::Object(response)
        };
        let response = match &self.document {
            Value::Array(parts) => parts.iter().map(answer).collect(),
            set => answer(set),
        };
        format!("{response:#}\n")
    }
}

fn text_fields(direction: Direction) -> [&'static str; 2] {
    match direction {
        Direction::Encrypt => ["pt", "ct"],
        Direction::Decrypt => ["ct", "pt"],
    }
}
