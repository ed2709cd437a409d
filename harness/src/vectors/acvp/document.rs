//! What prompts and expected results share: an envelope, vector sets, groups and numbered tests.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

/// Where a test stands: the index of its vector set in the file, its `tgId` and its `tcId`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id {
    pub(super) set: usize,
    pub(super) group: u64,
    pub(super) test: u64,
}

impl Id {
    pub fn place(self) -> String {
        format!("tgId {}, tcId {}", self.group, self.test)
    }
}

/// What a vector set calls itself: those of the fields in `NAMES` that it has.
pub struct Label([Option<String>; 4]);

impl Label {
    const NAMES: [&str; 4] = ["vsId", "algorithm", "mode", "revision"];

    fn of(set: &Value) -> Self {
        let text = |name| {
            whole_number(&set[name])
                .filter(|_| name == "vsId")
                .map_or_else(|| word(&set[name]), |id| id.to_string())
        };
        Self(Self::NAMES.map(|name| Some(text(name)).filter(|text| !text.is_empty())))
    }

    pub fn may_be(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a.is_none() || b.is_none() || a == b)
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = Self::NAMES.iter().zip(&self.0);
        let fields = named.filter_map(|(name, text)| Some(format!("{name} {}", text.as_ref()?)));
        write!(f, "the vector set ({})", fields.collect::<Vec<_>>().join(", "))
    }
}

/// A value as text in capitals, whether or not it was quoted; empty for `null`.
pub fn word(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_uppercase(),
        other => other.to_string().to_uppercase(),
    }
}

/// A whole number, which some tools write in quotes or with a point.
pub fn whole_number(value: &Value) -> Option<u64> {
    let text = word(value);
    text.strip_suffix(".0").unwrap_or(&text).parse().ok()
}

pub fn parse_json(text: &str) -> Result<Value, String> {
    let parsed = serde_json::from_str::<Unambiguous>(text).and_then(|_| serde_json::from_str(text));
    parsed.map_err(|error| match error.is_eof() {
        true => format!("the JSON is cut off at line {}", error.line()),
        false => format!("not valid JSON: {error}"),
    })
}

/// JSON in which no object has a field twice. A `Value` would silently keep the second.
struct Unambiguous;

impl<'de> Deserialize<'de> for Unambiguous {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($type:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $type)?) -> Result<Self, E> { Ok(self) })*
    };
}

impl<'de> Visitor<'de> for Unambiguous {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    accept!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        let mut names = HashSet::new();
        while let Some((name, Self)) = fields.next_entry::<String, Self>()? {
            if let Some(name) = names.replace(name) {
                return Err(de::Error::custom(format_args!("{name:?} is given twice")));
            }
        }
        Ok(self)
    }
}

pub fn is_set(part: &Value) -> bool {
    part.get("testGroups").is_some()
}

pub struct Entry<'a> {
    pub id: Id,
    pub label: Arc<Label>,
    pub set: &'a Value,
    pub group: &'a Value,
    pub test: &'a Value,
}

/// Every test of a document: a bare vector set, or an array that has vector sets among its elements.
pub fn entries(document: &Value) -> Result<Vec<Entry<'_>>, String> {
    let parts = document.as_array().map_or(std::slice::from_ref(document), Vec::as_slice);
    let (mut entries, mut ids) = (Vec::new(), HashSet::new());
    for (index, set) in parts.iter().filter(|part| is_set(part)).enumerate() {
        let label = Arc::new(Label::of(set));
        for group in set["testGroups"].as_array().ok_or("testGroups is not an array")? {
            let tg_id = whole_number(&group["tgId"]).ok_or(
                "this is not an ACVP vector set: a test group has no whole number as its tgId",
            )?;
            for test in group["tests"].as_array().ok_or(format!("tgId {tg_id} has no tests"))? {
                let tc_id = whole_number(&test["tcId"]).ok_or_else(|| {
                    format!("tgId {tg_id}: tcId is missing or is not a whole number")
                })?;
                let id = Id { set: index, group: tg_id, test: tc_id };
                if !ids.insert(id) {
                    return Err(format!("{} is a duplicate: it is in the file twice", id.place()));
                }
                entries.push(Entry { id, label: label.clone(), set, group, test });
            }
        }
    }
    let has_groups = |set: &Value| set["testGroups"].get(0).is_some();
    match () {
        _ if !entries.is_empty() => Ok(entries),
        _ if parts.iter().any(has_groups) => {
            Err("no test vectors: every group's tests is empty".into())
        }
        _ if parts.iter().any(is_set) => Err("no test vectors: testGroups is empty".into()),
        _ => {
            Err("no test vectors: this JSON is not an ACVP vector set, which has testGroups".into())
        }
    }
}
