//! Expected results: whether they are a prompt's own, and how a core's answers differ from them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use super::document::{Id, Label, entries, parse_json};
use super::{Prompt, Test, text_fields};
use crate::Size;
use crate::vectors::case::{Procedure, Row};
use crate::vectors::{describe_mismatch, unhex};

/// An expected-results file.
pub struct Expected {
    labels: BTreeMap<usize, Arc<Label>>,
    entries: HashMap<Id, Value>,
}

impl Expected {
    pub fn parse(text: &str) -> Result<Self, String> {
        let document = parse_json(text)?;
        let found = entries(&document)?;
        Ok(Self {
            labels: found.iter().map(|entry| (entry.id.set, entry.label.clone())).collect(),
            entries: found.iter().map(|entry| (entry.id, entry.test.clone())).collect(),
        })
    }

    /// Where a prompt's test stands here. Vector sets may come in another order.
    fn locate(&self, label: &Label, id: Id) -> Option<Id> {
        let mut sets = self.labels.get_key_value(&id.set).into_iter().chain(&self.labels);
        sets.find(|(_, ours)| ours.may_be(label)).map(|(&set, _)| Id { set, ..id })
    }

    pub(super) fn entry(&self, label: &Label, id: Id) -> Option<&Value> {
        self.entries.get(&self.locate(label, id)?)
    }

    /// Checks that these are the results of `prompt`'s tests, no more and no fewer.
    pub fn belongs_to(&self, prompt: &Prompt) -> Result<(), String> {
        let mut used = HashSet::new();
        let mut claim = |label: &Label, id, check: &dyn Fn(&Value) -> Result<(), String>| {
            let Some(here) = self.locate(label, id) else {
                let ours: Vec<_> = self.labels.values().map(ToString::to_string).collect();
                let ours = ours.join(" and ");
                return Err(format!("the expected results are for {ours}, not {label}"));
            };
            let place = prompt.place(label, id);
            let entry = self.entries.get(&here).filter(|_| used.insert(here));
            let entry = entry.ok_or_else(|| format!("the expected results have no {place}"))?;
            check(entry).map_err(|problem| format!("in the expected results, {place}: {problem}"))
        };
        for test in &prompt.tests {
            claim(&test.label, test.id, &|entry| check_entry(test, entry))?;
        }
        for test in &prompt.scheme_tests {
            claim(&test.label, test.id, &|entry| test.expected(entry).map(drop))?;
        }
        used.extend(prompt.unsupported.iter().filter_map(|(label, id, _)| self.locate(label, *id)));
        let extra = self.entries.keys().filter(|id| !used.contains(id));
        match extra.min_by_key(|id| (id.set, id.group, id.test)) {
            Some(id) => Err(format!(
                "the expected results have {} of {}, which is not in the prompt",
                id.place(),
                self.labels[&id.set]
            )),
            None => Ok(()),
        }
    }

    /// How the core's `rows` differ from the expected ones, if they do.
    pub fn mismatch(&self, test: &Test, rows: &[Row]) -> Option<String> {
        self.mismatch_as(Size::Bits128, test, rows)
    }

    /// As [`Self::mismatch`], for the test with this index among a prompt's answers, and with its place.
    pub(crate) fn mismatch_at(
        &self,
        block: Size,
        prompt: &Prompt,
        index: usize,
        rows: &[Row],
    ) -> Option<String> {
        let (label, id, mismatch) = match prompt.tests.get(index) {
            Some(test) => (&test.label, test.id, self.mismatch_as(block, test, rows)?),
            None => {
                let test = &prompt.scheme_tests[index - prompt.tests.len()];
                let entry = self.entry(&test.label, test.id).unwrap_or(&Value::Null);
                (&test.label, test.id, test.mismatch(entry, rows)?)
            }
        };
        Some(format!("{}: {mismatch}", prompt.place(label, id)))
    }

    fn mismatch_as(&self, block: Size, test: &Test, rows: &[Row]) -> Option<String> {
        let expected = self.entry(&test.label, test.id).unwrap_or(&Value::Null);
        difference(block, "the result", expected, &test.answer(rows))
    }
}

/// Checks that an entry has an answer in hex, and that what it repeats of the question is the prompt's.
fn check_entry(test: &Test, entry: &Value) -> Result<(), String> {
    let case = &test.case;
    let [input, output] = text_fields(case.direction);
    let rows = match case.procedure {
        Procedure::MonteCarlo { .. } => {
            entry["resultsArray"].as_array().ok_or("resultsArray is missing")?
        }
        _ => std::slice::from_ref(entry),
    };
    let questions = [("key", &case.key), ("iv", &case.iv), (input, &case.input)];
    for (index, row) in rows.iter().enumerate() {
        let bytes = |name| row[name].as_str().map(|text| unhex(name, text)).transpose();
        bytes(output)?.ok_or_else(|| format!("{output} is missing or is not a string"))?;
        for (name, asked) in questions {
            if bytes(name)?.is_some_and(|given| index == 0 && given != *asked) {
                return Err(format!(
                    "{name} is not the prompt's, so they are of another vector set"
                ));
            }
        }
    }
    match entry.get("iv") {
        None if test.reports_iv => Err("iv is missing, and the prompt has none".into()),
        _ => Ok(()),
    }
}

/// The first field of `ours` that `expected` contradicts. Hex may be in either case, and spaced.
fn difference(block: Size, name: &str, expected: &Value, ours: &Value) -> Option<String> {
    match (expected, ours) {
        (Value::Object(_), Value::Object(ours)) => {
            ours.iter().find_map(|(name, value)| difference(block, name, &expected[name], value))
        }
        (Value::Array(expected), Value::Array(ours)) if expected.len() == ours.len() => {
            (expected.iter().zip(ours).enumerate()).find_map(|(row, (expected, ours))| {
                Some(format!("row {row}: {}", difference(block, name, expected, ours)?))
            })
        }
        (Value::String(expected), Value::String(ours)) => {
            let expected: String = expected.split_whitespace().collect();
            (!expected.eq_ignore_ascii_case(ours)).then(|| match name {
                "key" => "key differs".to_owned(),
                _ => describe_mismatch(block, name, &expected, ours),
            })
        }
        _ => (expected != ours).then(|| format!("{name} differs")),
    }
}
