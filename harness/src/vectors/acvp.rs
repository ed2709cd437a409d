//! ACVP's JSON: prompts, responses and expected results.

use std::collections::HashMap;

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::case::{BLOCK, Case, MONTE_CARLO_ROWS, Procedure, Row};
use super::{mode_named, unhex};
use crate::{Direction, Mode};

/// Where a test stands: the index of its vector set in the file, its `tgId` and its `tcId`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id {
    set: usize,
    group: u64,
    test: u64,
}

impl Id {
    pub fn place(self) -> String {
        format!("tgId {}, tcId {}", self.group, self.test)
    }
}

pub struct Test {
    pub id: Id,
    pub case: Case,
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
}

impl Prompt {
    /// With `expected`, an IV that the prompt leaves to us is taken from there, so that the answers compare.
    pub fn parse(text: &str, expected: Option<&Expected>) -> Result<Self, String> {
        let document = parse_json(text)?;
        let mut tests = Vec::new();
        for Entry { id, set, group, test } in entries(&document)? {
            let algorithm = string(set, "algorithm")?;
            let name = algorithm.to_uppercase();
            let mode = mode_named(name.strip_prefix("ACVP-AES-").unwrap_or(&name))
                .map_err(|_| format!("{algorithm} is not supported: only ACVP-AES-ECB, -CBC, -CFB128, -OFB and -CTR are"))?;
            let own_iv = || match expected.and_then(|expected| expected.entries.get(&id)) {
                Some(entry) => unhex("the expected iv", string(entry, "iv")?),
                None => Ok(rfc3686_iv(&set["vsId"], id)),
            };
            tests.push(
                parse_test(id, mode, group, test, own_iv)
                    .map_err(|problem| format!("{}: {problem}", id.place()))?,
            );
        }
        Ok(Self { document, tests })
    }

    /// The response, in the prompt's envelope. `answers` has each test's rows, or `None` for one to leave out.
    pub fn response(&self, answers: &[Option<Vec<Row>>]) -> String {
        let answered: Vec<_> = self
            .tests
            .iter()
            .zip(answers)
            .filter_map(|(test, rows)| Some((test, rows.as_ref()?)))
            .collect();
        let mut groups_of: HashMap<usize, Vec<Value>> = HashMap::new();
        for group in
            answered.chunk_by(|(a, _), (b, _)| (a.id.set, a.id.group) == (b.id.set, b.id.group))
        {
            let id = group[0].0.id;
            let tests: Value = group.iter().map(|(test, rows)| test.answer(rows)).collect();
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

/// An expected-results file.
pub struct Expected {
    entries: HashMap<Id, Value>,
}

impl Expected {
    pub fn parse(text: &str) -> Result<Self, String> {
        let document = parse_json(text)?;
        Ok(Self {
            entries: entries(&document)?
                .into_iter()
                .map(|entry| (entry.id, entry.test.clone()))
                .collect(),
        })
    }

    /// Checks that these are the results of `prompt`'s tests, no more and no fewer.
    pub fn belongs_to(&self, prompt: &Prompt) -> Result<(), String> {
        if let Some(test) = prompt.tests.iter().find(|test| !self.entries.contains_key(&test.id)) {
            return Err(format!("the expected results have no {}", test.id.place()));
        }
        if self.entries.len() != prompt.tests.len() {
            return Err(format!(
                "the prompt has {} tests, but the expected results have {}",
                prompt.tests.len(),
                self.entries.len()
            ));
        }
        Ok(())
    }

    /// How the core's `rows` differ from the expected ones, if they do.
    pub fn mismatch(&self, test: &Test, rows: &[Row]) -> Option<String> {
        difference("", &self.entries[&test.id], &test.answer(rows))
    }
}

/// The first field of `ours` that `expected` contradicts. Hex may be in either case.
fn difference(name: &str, expected: &Value, ours: &Value) -> Option<String> {
    match (expected, ours) {
        (Value::Object(_), Value::Object(ours)) => {
            ours.iter().find_map(|(name, value)| difference(name, &expected[name], value))
        }
        (Value::Array(expected), Value::Array(ours)) if expected.len() == ours.len() => {
            (expected.iter().zip(ours).enumerate()).find_map(|(row, (expected, ours))| {
                Some(format!("row {row}: {}", difference(name, expected, ours)?))
            })
        }
        (Value::String(expected), Value::String(ours))
            if expected.trim().eq_ignore_ascii_case(ours) =>
        {
            None
        }
        (Value::String(expected), Value::String(ours)) if name != "key" => {
            Some(super::describe_mismatch(name, expected, ours))
        }
        _ => (expected != ours).then(|| format!("{name} differs")),
    }
}

fn text_fields(direction: Direction) -> [&'static str; 2] {
    match direction {
        Direction::Encrypt => ["pt", "ct"],
        Direction::Decrypt => ["ct", "pt"],
    }
}

fn parse_json(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => format!("the JSON is cut off at line {}", error.line()),
        false => format!("not valid JSON: {error}"),
    })
}

fn is_set(part: &Value) -> bool {
    part.get("testGroups").is_some()
}

struct Entry<'a> {
    id: Id,
    set: &'a Value,
    group: &'a Value,
    test: &'a Value,
}

/// Every test of a document: a bare vector set, or an array that has vector sets among its elements.
fn entries(document: &Value) -> Result<Vec<Entry<'_>>, String> {
    let parts = document.as_array().map_or(std::slice::from_ref(document), Vec::as_slice);
    let mut entries = Vec::new();
    for (index, set) in parts.iter().filter(|part| is_set(part)).enumerate() {
        for group in set["testGroups"].as_array().ok_or("testGroups is not an array")? {
            let tg_id = number(group, "tgId")?;
            for test in group["tests"].as_array().ok_or(format!("tgId {tg_id} has no tests"))? {
                let tc_id =
                    number(test, "tcId").map_err(|problem| format!("tgId {tg_id}: {problem}"))?;
                entries.push(Entry {
                    id: Id { set: index, group: tg_id, test: tc_id },
                    set,
                    group,
                    test,
                });
            }
        }
    }
    if entries.is_empty() {
        return Err("no test vectors: expected an ACVP vector set with testGroups".into());
    }
    Ok(entries)
}

fn string<'a>(object: &'a Value, name: &str) -> Result<&'a str, String> {
    object[name]
        .as_str()
        .map(str::trim)
        .ok_or_else(|| format!("{name} is missing or is not a string"))
}

fn number(object: &Value, name: &str) -> Result<u64, String> {
    object[name].as_u64().ok_or_else(|| format!("{name} is missing or is not a whole number"))
}

fn parse_test(
    id: Id,
    mode: Mode,
    group: &Value,
    test: &Value,
    own_iv: impl Fn() -> Result<Vec<u8>, String>,
) -> Result<Test, String> {
    let bytes = |name| unhex(name, string(test, name)?);
    let direction =
        match string(group, "direction").map(str::to_lowercase).as_deref() {
            Ok("encrypt") => Direction::Encrypt,
            Ok("decrypt") => Direction::Decrypt,
            _ => return Err(
                "direction is not \"encrypt\" or \"decrypt\"; expected results go after --expected"
                    .into(),
            ),
        };
    if group["incremental"] == false {
        return Err("a decrementing counter is not supported".into());
    }
    let input = bytes(text_fields(direction)[0])?;
    let bits = test
        .get("payloadLen")
        .map(|_| number(test, "payloadLen"))
        .transpose()?
        .unwrap_or(8 * input.len() as u64);
    if bits.div_ceil(8) != input.len() as u64 || (mode != Mode::Ctr && !bits.is_multiple_of(8)) {
        return Err(format!(
            "payloadLen is {bits} bits, but the payload has {} bytes",
            input.len()
        ));
    }
    let procedure = match string(group, "testType")?.to_uppercase().as_str() {
        "MCT" => Procedure::MonteCarlo { rows: MONTE_CARLO_ROWS },
        "AFT" | "CTR" if bits.is_multiple_of(8) => Procedure::Message,
        "AFT" | "CTR" => Procedure::Ragged { last_bits: (bits % 8) as u8 },
        other => {
            return Err(format!("testType {other} is not supported: only AFT, MCT and CTR are"));
        }
    };
    let reports_iv =
        mode == Mode::Ctr && direction == Direction::Encrypt && test.get("iv").is_none();
    let iv = match mode {
        Mode::Ecb => Vec::new(),
        _ if reports_iv => own_iv()?,
        _ => bytes("iv")?,
    };
    let case = Case { mode, direction, key: bytes("key")?, iv, input, procedure };
    case.validate()?;
    if group.get("keyLen").is_some() && number(group, "keyLen")? != case.key_bits() as u64 {
        return Err(format!(
            "keyLen is {}, but the key has {} bits",
            group["keyLen"],
            case.key_bits()
        ));
    }
    Ok(Test { id, case, reports_iv })
}

/// A counter block as RFC 3686 lays it out: 96 bits that are the test's own, then a count of 1.
fn rfc3686_iv(vector_set: &Value, id: Id) -> Vec<u8> {
    let digest = Sha256::digest(format!("{vector_set} {} {}", id.set, id.place()));
    [&digest[..BLOCK - 4], &1u32.to_be_bytes()].concat()
}
