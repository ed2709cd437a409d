//! ACVP's tests of GCM, GMAC, CCM, CMAC and XTS: their fields, answers and expected results.

use std::sync::Arc;

use serde_json::{Value, json};

use super::document::{Entry, Id, Label, word};
use super::fields::{FOREIGN, first, is_among};
use super::text_fields;
use crate::Direction;
use crate::catalogue::Core;
use crate::refmodel::Scheme;
use crate::vectors::schemes::{
    SchemeCase, Verdict, numbered_tweak, of_length, output, split_tag, whole_bytes,
};
use crate::vectors::{Fault, INTERNAL_IV, Row, unhex};

const PAYLOAD_LEN: &str = "payloadLen ptLen ctLen dataLen";
const PASSED: &str = "testPassed";

/// Fields that only some schemes have, beside those that are [`FOREIGN`] to the chained modes.
const OF_SOME: &str = "iv ivLen ivGen ivGenMode pt ct payloadLen ptLen ctLen dataLen message msg \
    msgLen mac macLen incremental incrementalCounter overflow overflowCounter";

/// Those of [`OF_SOME`] and [`FOREIGN`] that a scheme obeys.
fn own_fields(scheme: Scheme) -> &'static str {
    match scheme {
        Scheme::Gcm => {
            "iv ivLen ivGen ivGenMode aad aadLen tag tagLen pt ct payloadLen ptLen ctLen dataLen"
        }
        Scheme::Gmac => "iv ivLen ivGen ivGenMode aad aadLen tag tagLen",
        Scheme::Ccm => "iv nonce ivLen aad aadLen tagLen pt ct payloadLen ptLen ctLen dataLen",
        Scheme::Cmac => "message msg msgLen mac macLen",
        Scheme::Xts => {
            "tweakMode tweakValue sequenceNumber dataUnitLen pt ct payloadLen ptLen ctLen dataLen"
        }
    }
}

/// The names of the text and of the tag in an answer. In CCM they are one field.
fn outputs(case: &SchemeCase) -> [&'static str; 2] {
    let text = text_fields(case.direction)[1];
    match case.scheme {
        Scheme::Gcm | Scheme::Gmac => [text, "tag"],
        Scheme::Cmac => [text, "mac"],
        Scheme::Ccm | Scheme::Xts => [text, text],
    }
}

pub(crate) struct SchemeTest {
    pub id: Id,
    pub case: SchemeCase,
    pub(super) label: Arc<Label>,
}

impl Entry<'_> {
    /// The scheme that the algorithm names, if it is one.
    pub(super) fn scheme(&self) -> Result<Option<Scheme>, String> {
        let algorithm = self.word("algorithm")?;
        Ok(Scheme::ALL.into_iter().find(|scheme| match scheme {
            Scheme::Cmac => algorithm == "CMAC-AES",
            _ => algorithm.eq_ignore_ascii_case(&format!("ACVP-AES-{scheme}")),
        }))
    }

    pub(super) fn fields_unknown_to(&self, scheme: Scheme) -> impl Iterator<Item = &String> {
        self.unknown_fields().filter(move |name| !is_among(own_fields(scheme), name))
    }

    /// In bytes.
    fn length(&self, names: &str) -> Result<Option<usize>, Fault> {
        self.number(names)?.map(|bits| whole_bytes(first(names), bits)).transpose()
    }

    fn fitted(&self, name: &str, bytes: Vec<u8>, length: &str) -> Result<Vec<u8>, Fault> {
        Ok(of_length((name, bytes), (first(length), self.length(length)?))?)
    }

    /// A value may be left out if its length is zero.
    fn part(&self, names: &str, length: &str) -> Result<Vec<u8>, Fault> {
        match (self.length(length)?, self.field(names)?) {
            (Some(0), None) => Ok(Vec::new()),
            _ => self.fitted(first(names), self.bytes(names)?, length),
        }
    }

    fn tweak(&self) -> Result<Vec<u8>, Fault> {
        let given = |name| self.word(name).map(|text| Some(text).filter(|text| !text.is_empty()));
        let hex = given("tweakValue")?.map(|_| self.bytes("tweakValue")).transpose()?;
        let number = given("sequenceNumber")?;
        let numbered = |text: &String| {
            numbered_tweak("sequenceNumber", text.strip_suffix(".0").unwrap_or(text))
        };
        let counted = number.as_ref().map(numbered).transpose()?;
        match (self.word("tweakMode")?.as_str(), hex, counted) {
            // A server that writes every field gives the number as 0 where it is not used.
            ("HEX", Some(hex), _) if number.as_deref() == Some("0") => Ok(hex),
            (_, Some(hex), Some(counted)) if hex != counted => {
                Err("tweakValue and sequenceNumber give different tweaks".to_owned())?
            }
            ("HEX" | "", Some(tweak), _) | ("NUMBER" | "", _, Some(tweak)) => Ok(tweak),
            ("HEX" | "", ..) => Err("tweakValue is missing".to_owned())?,
            ("NUMBER", ..) => Err("sequenceNumber is missing".to_owned())?,
            (other, ..) => Err(Fault::Unsupported(format!("tweakMode {other} is not supported"))),
        }
    }

    fn nonce(&self, scheme: Scheme, direction: Direction) -> Result<Vec<u8>, Fault> {
        match scheme {
            Scheme::Cmac => Ok(Vec::new()),
            Scheme::Xts => self.tweak(),
            _ if direction == Direction::Encrypt && self.iv_is("INTERNAL")? => {
                Err(Fault::Unsupported(INTERNAL_IV.into()))
            }
            _ => self.part("iv nonce", "ivLen"),
        }
    }

    /// The text that goes in, and any tag to check.
    fn input(&self, case: &SchemeCase) -> Result<(Vec<u8>, Vec<u8>), Fault> {
        let (name, checks) = (text_fields(case.direction)[0], case.direction == Direction::Decrypt);
        if case.scheme == Scheme::Ccm && checks {
            let mut text = self.bytes(name)?;
            let tag = split_tag(name, &mut text, case.tag_bytes)?;
            return Ok((self.fitted("ct without its tag", text, PAYLOAD_LEN)?, tag));
        }
        let text = if case.scheme.has_text() { self.part(name, PAYLOAD_LEN)? } else { Vec::new() };
        let tag = outputs(case)[1];
        match checks && case.scheme.has_tag() {
            true => Ok((text, self.part(tag, &format!("{tag}Len"))?)),
            false => Ok((text, Vec::new())),
        }
    }

    pub(super) fn read_scheme(&self, scheme: Scheme, core: &Core) -> Result<SchemeTest, Fault> {
        let revisions: &[_] = if scheme == Scheme::Xts { &["1", "2"] } else { &["1"] };
        let is_foreign = |name: &str| {
            (is_among(FOREIGN, name) || is_among(OF_SOME, name))
                && !is_among(own_fields(scheme), name)
        };
        let is_own = |variant: &str| variant.eq_ignore_ascii_case(scheme.name());
        self.check_variant(is_own, revisions, &[], is_foreign)?;
        let (direction, [aad, aad_len], tag_len) = match scheme {
            Scheme::Cmac => (self.direction(["gen", "ver"])?, ["message msg", "msgLen"], "macLen"),
            _ => (self.direction(["encrypt", "decrypt"])?, ["aad", "aadLen"], "tagLen"),
        };
        self.test_type(&["AFT"])?;
        let mut case = SchemeCase {
            scheme,
            direction,
            key: self.bytes("key")?,
            nonce: self.nonce(scheme, direction)?,
            aad: if scheme.has_tag() { self.part(aad, aad_len)? } else { Vec::new() },
            text: Vec::new(),
            tag: Vec::new(),
            tag_bytes: match self.length(tag_len)? {
                None if scheme.has_tag() => Err(format!("{tag_len} is missing"))?,
                bytes => bytes.unwrap_or(0),
            },
        };
        (case.text, case.tag) = self.input(&case)?;
        if self.length("dataUnitLen")?.is_some_and(|unit| unit != 0 && unit != case.text.len()) {
            let reason = "a dataUnitLen other than the payloadLen is not supported";
            return Err(Fault::Unsupported(reason.into()));
        }
        case.validate(core)?;
        let bits = (8 * case.key.len() / scheme.keys()) as u64;
        match self.number("keyLen")?.filter(|&stated| stated != bits) {
            Some(stated) => Err(format!("keyLen is {stated}, but a key has {bits} bits"))?,
            None => Ok(SchemeTest { id: self.id, case, label: self.label.clone() }),
        }
    }
}

impl SchemeTest {
    /// The fields of an answer whose tag was not wrong, each with its length.
    fn answer_fields(&self) -> Vec<(&'static str, usize)> {
        let ([text, tag], case) = (outputs(&self.case), &self.case);
        let (length, made) = (case.text.len(), case.made_bytes());
        if text == tag {
            return vec![(text, length + made)];
        }
        let text = case.scheme.has_text().then_some((text, length));
        text.into_iter().chain((made > 0).then_some((tag, made))).collect()
    }

    /// The test's entry in a response.
    pub(super) fn answer(&self, rows: &[Row]) -> Value {
        let (mut entry, fields) = (json!({ "tcId": self.id.test }), self.answer_fields());
        match output(rows) {
            Some(mut rest) if !fields.is_empty() => {
                for (name, length) in fields {
                    entry[name] = rest.split_off(..length).map(hex::encode_upper).into();
                }
            }
            verdict => entry[PASSED] = verdict.is_some().into(),
        }
        entry
    }

    /// The verdict of an expected result, which must not repeat another question.
    pub(super) fn expected(&self, entry: &Value) -> Result<Verdict, String> {
        let (case, fields) = (&self.case, self.answer_fields());
        let bytes = |name| match &entry[name] {
            Value::Null => Ok(None),
            Value::String(text) => unhex(name, text).map(Some),
            _ => Err(format!("{name} is not a string")),
        };
        let [input, tag] = [text_fields(case.direction)[0], outputs(case)[1]];
        let joined = if case.scheme == Scheme::Ccm { &case.tag[..] } else { &[] };
        let text = [&case.text, joined].concat();
        let mut questions = vec![("key", &case.key), ("iv", &case.nonce), (input, &text)];
        questions.extend(["aad", "message"].map(|name| (name, &case.aad)));
        questions.extend((case.tag.len() > joined.len()).then_some((tag, &case.tag)));
        for (name, asked) in questions {
            if bytes(name)?.is_some_and(|given| given != *asked) {
                return Err(format!(
                    "{name} is not the prompt's, so they are of another vector set"
                ));
            }
        }

        let says_passed = match word(&entry[PASSED]).as_str() {
            "FALSE" if case.tag.is_empty() => {
                Err(format!("{PASSED} is false, but no tag is checked"))?
            }
            "FALSE" => return Ok(None),
            "TRUE" => true,
            "" if !fields.is_empty() => false,
            _ => Err(format!("{PASSED} is missing, or is not true or false"))?,
        };
        let field = |(name, length)| match bytes(name)? {
            None if length == 0 && (says_passed || case.made_bytes() > 0) => Ok(Vec::new()),
            None => Err(format!("{name} is missing")),
            Some(value) => of_length((name, value), ("the prompt", Some(length))),
        };
        Ok(Some(fields.into_iter().map(field).collect::<Result<Vec<_>, _>>()?.concat()))
    }

    /// How the core's `rows` differ from an expected result, if they do.
    pub(super) fn mismatch(&self, entry: &Value, rows: &[Row]) -> Option<String> {
        let compare = |expected| self.case.mismatch(outputs(&self.case), &expected, rows);
        self.expected(entry).map_or_else(Some, compare)
    }
}
