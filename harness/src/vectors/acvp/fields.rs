//! Reads one test of a prompt. Each field is obeyed, is refused, or draws a warning.

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::document::{Entry, whole_number, word};
use super::{Test, text_fields};
use crate::vectors::case::{BLOCK, Case, MONTE_CARLO_ROWS, Procedure};
use crate::vectors::{Fault, mode_named, unhex};
use crate::{Direction, Mode, Size};

/// The fields that are read, and those that cannot change an answer.
const KNOWN: &str = "vsId algorithm mode revision conformances testGroups tgId testType direction \
    keyLen ivLen ivGen ivGenMode incremental incrementalCounter overflow overflowCounter tests tcId \
    key iv pt ct payloadLen ptLen ctLen dataLen acvVersion isSample internalTestType deferred \
    resultsArray testPassed comment";

/// The fields of other ciphers and modes. Any value but an empty one asks for another answer.
pub(super) const FOREIGN: &str = "aad aadLen tag tagLen nonce salt saltLen saltGen key1 key2 key3 keyingOption \
    tweak tweakLen tweakMode tweakValue sequenceNumber dataUnitLen kwCipher alphabet radix \
    blockLen blockSize segmentLen segmentSize counterLen padding iterations mctVersion";

pub(super) fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

/// A field's name, without its synonyms.
pub(super) fn first(names: &str) -> &str {
    names.split(' ').next().unwrap_or_default()
}

impl Entry<'_> {
    /// The fields of the test, of its group and of its vector set, all of which apply to it.
    fn fields(&self) -> impl Iterator<Item = (&String, &Value)> {
        let objects = [self.test, self.group, self.set].into_iter().filter_map(Value::as_object);
        objects.flatten().filter(|(_, value)| !value.is_null())
    }

    pub(super) fn unknown_fields(&self) -> impl Iterator<Item = &String> {
        let names = self.fields().map(|(name, _)| name);
        names.filter(|name| !is_among(KNOWN, name) && !is_among(FOREIGN, name))
    }

    /// The one value of a field, whose synonyms follow its name after spaces.
    pub(super) fn field(&self, names: &str) -> Result<Option<&Value>, String> {
        let mut found = self.fields().filter(|(name, _)| is_among(names, name));
        let Some((name, value)) = found.next() else { return Ok(None) };
        match found.any(|(_, other)| word(other) != word(value)) {
            true => Err(format!("{name} is given twice, with different values")),
            false => Ok(Some(value)),
        }
    }

    /// Empty if the field is absent.
    pub(super) fn word(&self, names: &str) -> Result<String, String> {
        Ok(self.field(names)?.map(word).unwrap_or_default())
    }

    pub(super) fn number(&self, names: &str) -> Result<Option<u64>, String> {
        let name = first(names);
        let number =
            |value| whole_number(value).ok_or_else(|| format!("{name} is not a whole number"));
        self.field(names)?.map(number).transpose()
    }

    fn flag(&self, names: &str) -> Result<Option<bool>, String> {
        let name = first(names);
        let flag = |value| {
            word(value).to_lowercase().parse().map_err(|_| format!("{name} is not true or false"))
        };
        self.field(names)?.map(flag).transpose()
    }

    pub(super) fn bytes(&self, names: &str) -> Result<Vec<u8>, String> {
        let (name, text) = (first(names), self.field(names)?.and_then(Value::as_str));
        unhex(name, text.ok_or_else(|| format!("{name} is missing or is not a string"))?)
    }

    /// The mode, if nothing asks for a variant of it that the cores lack.
    fn mode(&self) -> Result<Mode, Fault> {
        let algorithm = self.word("algorithm")?;
        if algorithm.is_empty() {
            return Err(Fault::Malformed("algorithm is missing".into()));
        }
        let Ok(mode) = mode_named(algorithm.strip_prefix("ACVP-AES-").unwrap_or(&algorithm)) else {
            return Err(Fault::Unsupported(format!(
                "{algorithm} is not supported: only ACVP-AES-ECB, -CBC, -CFB128, -OFB, -CTR, -GCM, \
                 -GMAC, -CCM and -XTS, and CMAC-AES, are"
            )));
        };
        let is_own = |variant: &str| mode_named(variant) == Ok(mode);
        self.check_variant(is_own, &["1"], &["RFC3686"], |name| is_among(FOREIGN, name))?;
        Ok(mode)
    }

    /// Refuses a `mode`, a revision, a conformance or a field that the algorithm does not have here.
    pub(super) fn check_variant(
        &self,
        is_own_mode: impl Fn(&str) -> bool,
        revisions: &[&str],
        conformances: &[&str],
        is_foreign: impl Fn(&str) -> bool,
    ) -> Result<(), Fault> {
        let refuse = |what: String| Err(Fault::Unsupported(format!("{what} is not supported")));
        let (algorithm, variant) = (self.word("algorithm")?, self.word("mode")?);
        let (revision, asked) = (self.word("revision")?, self.word("conformances")?);
        let major = revision.strip_suffix(".0").unwrap_or(&revision);
        let mut asked = asked.split(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty());
        let is_empty = |value| ["", "0", "[]", "NONE"].contains(&word(value).as_str());
        if !variant.is_empty() && !is_own_mode(&variant) {
            refuse(format!("the mode {variant} of {algorithm}"))
        } else if !revision.is_empty() && !revisions.contains(&major) {
            refuse(format!("revision {revision} of {algorithm}"))
        } else if let Some(name) = asked.find(|name| !conformances.contains(name)) {
            refuse(format!("{name} among the conformances"))
        } else if self.flag("incremental incrementalCounter")? == Some(false) {
            refuse("a decrementing counter (incremental is false)".into())
        } else if let Some((name, _)) =
            self.fields().find(|(name, value)| is_foreign(name) && !is_empty(value))
        {
            refuse(format!("the field {name}, which would change the answer in {algorithm},"))
        } else {
            Ok(())
        }
    }

    /// `words` are the algorithm's for encrypting and for decrypting.
    pub(super) fn direction(&self, words: [&str; 2]) -> Result<Direction, String> {
        match self.word("direction")?.to_lowercase().as_str() {
            "" => Err("direction is missing; expected results go after --expected".into()),
            word if word == words[0] => Ok(Direction::Encrypt),
            word if word == words[1] => Ok(Direction::Decrypt),
            _ => Err(format!("direction is not {:?} or {:?}", words[0], words[1])),
        }
    }

    pub(super) fn test_type(&self, known: &[&'static str]) -> Result<&'static str, Fault> {
        let kind = self.word("testType")?;
        match known.iter().find(|known| **known == kind) {
            Some(kind) => Ok(kind),
            None if kind.is_empty() => Err("testType is missing".to_owned())?,
            None => Err(Fault::Unsupported(format!(
                "testType {kind} is not supported: it may be {}",
                known.join(" or ")
            ))),
        }
    }

    /// Whether the prompt says that IVs have this source, in capitals.
    pub(super) fn iv_is(&self, source: &str) -> Result<bool, String> {
        Ok([self.word("ivGen")?, self.word("ivGenMode")?].iter().any(|given| given == source))
    }

    /// `expected_iv` is the IV of the expected results, for a test that leaves the IV to us.
    pub(super) fn read(&self, block: Size, expected_iv: Option<&Value>) -> Result<Test, Fault> {
        let mode = self.mode()?;
        let direction = self.direction(["encrypt", "decrypt"])?;
        let kind = self.test_type(&["AFT", "MCT", "CTR"])?;
        if kind == "CTR" && mode != Mode::Ctr {
            Err(format!("{mode} mode has no testType CTR"))?;
        }
        let input = self.bytes(text_fields(direction)[0])?;
        let bytes = input.len() as u64;
        let bits = self.number("payloadLen ptLen ctLen dataLen")?.unwrap_or(8 * bytes);
        if bits.div_ceil(8) != bytes || (mode != Mode::Ctr && !bits.is_multiple_of(8)) {
            Err(format!("payloadLen is {bits} bits, but the payload has {bytes} bytes"))?;
        }
        let procedure = match bits % 8 {
            _ if kind == "MCT" => Procedure::MonteCarlo { rows: MONTE_CARLO_ROWS },
            0 => Procedure::Message,
            last_bits => Procedure::Ragged { last_bits: last_bits as u8 },
        };
        let (iv, reports_iv) = self.iv(mode, direction, expected_iv)?;
        let case = Case { mode, direction, key: self.bytes("key")?, iv, input, procedure };
        case.validate_as(block)?;
        for (name, what, bytes) in [("keyLen", "key", &case.key), ("ivLen", "IV", &case.iv)] {
            let bits = 8 * bytes.len() as u64;
            if let Some(stated) = self.number(name)?.filter(|&stated| stated != bits) {
                Err(format!("{name} is {stated}, but the {what} has {bits} bits"))?;
            }
        }
        Ok(Test { id: self.id, case, label: self.label.clone(), kind, reports_iv })
    }

    /// The IV, and whether it is ours to choose.
    fn iv(
        &self,
        mode: Mode,
        direction: Direction,
        expected: Option<&Value>,
    ) -> Result<(Vec<u8>, bool), Fault> {
        let is_given = self.field("iv")?.is_some();
        let may_be_ours = mode == Mode::Ctr && direction == Direction::Encrypt;
        if is_given && direction == Direction::Encrypt && self.iv_is("INTERNAL")? {
            Err(Fault::Malformed("ivGen is internal, but the prompt gives an iv".into()))
        } else if mode == Mode::Ecb && !is_given {
            Ok((Vec::new(), false))
        } else if is_given || !may_be_ours || self.iv_is("EXTERNAL")? {
            Ok((self.bytes("iv")?, false))
        } else if let Some(iv) = expected {
            Ok((unhex("the expected iv", &word(iv))?, true))
        } else if self.flag("overflow overflowCounter")? == Some(true) {
            Err(Fault::Unsupported("an overflow test with no iv is not supported".into()))
        } else {
            Ok((self.rfc3686_iv(), true))
        }
    }

    /// A counter block as RFC 3686 lays it out: 96 bits that are the test's own, then a count of 1.
    fn rfc3686_iv(&self) -> Vec<u8> {
        let digest =
            Sha256::digest(format!("{} {} {}", self.set["vsId"], self.id.set, self.id.place()));
        [&digest[..BLOCK - 4], &1u32.to_be_bytes()].concat()
    }
}
