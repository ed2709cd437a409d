//! The question and the answer in one record of a CAVP file for a scheme.

use super::format::{FAIL, Format, Part, RESULT, SEQUENCE_NUMBER};
use super::layout::Paragraph;
use super::{SchemeCase, Verdict, numbered_tweak, of_length, split_tag, whole_bytes};
use crate::Direction;
use crate::refmodel::Scheme;
use crate::vectors::{Fault, INTERNAL_IV, unhex};

pub struct Reader<'a> {
    pub format: &'static Format,
    pub direction: Direction,
    pub paragraph: &'a Paragraph<'a>,
}

impl Reader<'_> {
    /// Some labs leave `?` where a request's answer goes.
    fn value(&self, name: &str) -> Option<&str> {
        self.paragraph.get(name).map(|field| field.value).filter(|value| *value != "?")
    }

    /// Empty if the format has no such field.
    fn bytes(&self, name: &str) -> Result<Vec<u8>, String> {
        let value = if name.is_empty() { Some("") } else { self.value(name) };
        unhex(name, value.ok_or_else(|| format!("no {name}; is the file cut off?"))?)
    }

    /// In bytes.
    fn length(&self, name: &str) -> Result<Option<usize>, Fault> {
        let length = |value: &str| {
            let number: u32 = value.parse().map_err(|_| format!("{name} is not a number"))?;
            whole_bytes(name, u64::from(number) * if self.format.counts_bits { 1 } else { 8 })
        };
        self.value(name).map(length).transpose()
    }

    /// Holds a value to its length, without which `00` could be one byte or none.
    fn fitted(&self, Part { value, length }: Part, bytes: Vec<u8>) -> Result<Vec<u8>, Fault> {
        let stated = self.length(length)?;
        if stated.is_none() && bytes == [0] && !self.format.counts_bits {
            Err(format!("no {length} says whether {value} is empty"))?;
        }
        Ok(of_length((value, bytes), (length, stated))?)
    }

    fn part(&self, part: Part) -> Result<Vec<u8>, Fault> {
        self.fitted(part, self.bytes(part.value)?)
    }

    fn nonce(&self) -> Result<Vec<u8>, Fault> {
        let Format { scheme, nonce, .. } = *self.format;
        let is_given = self.value(nonce.value).is_some_and(|value| !value.is_empty());
        let is_unanswered = self.direction == Direction::Encrypt && !self.has_answer();
        match self.value(SEQUENCE_NUMBER) {
            Some(_) if is_given => Err(format!("both i and {SEQUENCE_NUMBER} give the tweak"))?,
            Some(number) => Ok(numbered_tweak(SEQUENCE_NUMBER, number)?),
            None if scheme == Scheme::Gcm && is_unanswered && !is_given => {
                Err(Fault::Unsupported(INTERNAL_IV.into()))
            }
            None => self.part(nonce),
        }
    }

    pub fn case(&self) -> Result<SchemeCase, Fault> {
        let (format, direction) = (self.format, self.direction);
        let mut fields = self.paragraph.own.iter().chain(&self.paragraph.shared);
        if direction == Direction::Encrypt
            && let Some(field) = fields.find(|field| [RESULT, FAIL].contains(&field.name))
        {
            Err(format!("{} answers the check of a tag, but this file makes tags", field.name))?;
        }
        let input = Part { value: format.texts(direction)[0], ..format.plaintext };
        let (key, aad) = (self.part(format.key)?, self.part(format.aad)?);
        let mut text = self.bytes(input.value)?;
        let tag_bytes = match self.length(format.tag.length)? {
            None if format.scheme.has_tag() => Err(format!("no {}", format.tag.length))?,
            bytes => bytes.unwrap_or(0),
        };
        let tag = match direction {
            Direction::Encrypt => Vec::new(),
            _ if format.scheme == Scheme::Ccm => split_tag(input.value, &mut text, tag_bytes)?,
            _ => self.part(format.tag)?,
        };
        let (text, nonce) = (self.fitted(input, text)?, self.nonce()?);
        Ok(SchemeCase { scheme: format.scheme, direction, key, nonce, aad, text, tag, tag_bytes })
    }

    /// Whether any field of the answer has something in it.
    pub fn has_answer(&self) -> bool {
        self.paragraph.own.iter().any(|field| {
            self.format.answers(self.direction, field.name)
                && (field.name == FAIL || !["", "?"].contains(&field.value))
        })
    }

    /// Whether the file says that the tag passes.
    fn passes(&self) -> Result<bool, String> {
        if self.direction == Direction::Encrypt || self.format.field(RESULT).is_none() {
            return Ok(self.value(FAIL).is_none());
        }
        let result = self.value(RESULT).ok_or(format!("no {RESULT}; is the file cut off?"))?;
        // A reason may follow, as in `F (3 - MAC changed)`.
        match result.split('(').next().unwrap_or_default().trim().to_uppercase().as_str() {
            "P" | "PASS" => Ok(true),
            "F" | "FAIL" => Ok(false),
            _ => Err(format!("{RESULT} is neither a pass nor a failure; is the file cut off?")),
        }
    }

    pub fn answer(&self, case: &SchemeCase) -> Result<Verdict, String> {
        let [text, tag] = self.format.outputs(self.direction);
        if !self.passes()? {
            return match self.value(text).filter(|value| !value.is_empty()) {
                Some(_) => Err(format!("the tag fails, yet there is a {text}")),
                None => Ok(None),
            };
        }
        let of = |name, bytes| of_length((name, self.bytes(name)?), ("the question", Some(bytes)));
        Ok(Some(match case.made_bytes() {
            made if made == 0 || tag == text => of(text, case.text.len() + made)?,
            made => [of(text, case.text.len())?, of(tag, made)?].concat(),
        }))
    }
}

/// The lines that give a case's answer.
pub fn answer_lines(case: &SchemeCase, output: Option<&[u8]>) -> Vec<String> {
    let format = Format::of(case.scheme);
    let [text, tag] = format.outputs(case.direction);
    let result = |word: &str| format!("{RESULT} = {word}");
    match (case.direction, format.scheme, output) {
        (_, Scheme::Ccm, None) => vec![result("Fail")],
        (_, Scheme::Cmac, None) => vec![result("F")],
        (_, _, None) => vec![FAIL.into()],
        (Direction::Decrypt, Scheme::Cmac, _) => vec![result("P")],
        (Direction::Decrypt, Scheme::Ccm, Some(all)) => {
            vec![result("Pass"), format.line(text, all)]
        }
        (Direction::Encrypt, Scheme::Cmac, Some(all)) => vec![format.line(tag, all)],
        (Direction::Encrypt, Scheme::Gcm, Some(all)) => {
            let (ciphertext, made) = all.split_at(case.text.len());
            vec![format.line(text, ciphertext), format.line(tag, made)]
        }
        (_, _, Some(all)) => vec![format.line(text, all)],
    }
}
