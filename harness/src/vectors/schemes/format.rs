//! How each of CAVP's files for the schemes names things.

use crate::Direction::{self, Decrypt, Encrypt};
use crate::refmodel::Scheme;

/// The names of a value and of its length. What a format lacks is empty.
#[derive(Clone, Copy)]
pub struct Part {
    pub value: &'static str,
    pub length: &'static str,
}

const fn part(value: &'static str, length: &'static str) -> Part {
    Part { value, length }
}

const NONE: Part = part("", "");

pub const COUNT: &str = "Count";
pub const RESULT: &str = "Result";
/// A line of its own, in GCM.
pub const FAIL: &str = "FAIL";
/// XTS's other way to give a tweak.
pub const SEQUENCE_NUMBER: &str = "DataUnitSeqNumber";

pub struct Format {
    pub scheme: Scheme,
    pub key: Part,
    pub nonce: Part,
    pub aad: Part,
    pub plaintext: Part,
    pub ciphertext: &'static str,
    /// In CCM it has no field of its own, and ends the ciphertext.
    pub tag: Part,
    pub counts_bits: bool,
    /// Its other fields.
    others: &'static [&'static str],
    /// Fields that no other of NIST's formats has.
    telltales: &'static [&'static str],
    /// NIST's kinds of test: each one's name, how its file's name begins, how the line in its
    /// header does, and its direction.
    pub kinds: &'static [(&'static str, &'static str, &'static str, Option<Direction>)],
}

static FORMATS: [Format; 4] = [
    Format {
        scheme: Scheme::Xts,
        key: part("Key", ""),
        nonce: part("i", ""),
        aad: NONE,
        plaintext: part("PT", "DataUnitLen"),
        ciphertext: "CT",
        tag: NONE,
        counts_bits: true,
        others: &[SEQUENCE_NUMBER],
        telltales: &["DataUnitLen", SEQUENCE_NUMBER],
        kinds: &[("Gen", "XTSGen", "XTSGen", None)],
    },
    Format {
        scheme: Scheme::Ccm,
        key: part("Key", ""),
        nonce: part("Nonce", "Nlen"),
        aad: part("Adata", "Alen"),
        plaintext: part("Payload", "Plen"),
        ciphertext: "CT",
        tag: part("", "Tlen"),
        counts_bits: false,
        others: &[RESULT],
        telltales: &["Adata", "Alen"],
        kinds: &[
            ("DVPT", "DVPT", "CCM-DVPT", Some(Decrypt)),
            ("VADT", "VADT", "CCM-VADT", Some(Encrypt)),
            ("VNT", "VNT", "CCM-VNT", Some(Encrypt)),
            ("VPT", "VPT", "CCM-VPT", Some(Encrypt)),
            ("VTT", "VTT", "CCM-VTT", Some(Encrypt)),
        ],
    },
    Format {
        scheme: Scheme::Gcm,
        key: part("Key", "Keylen"),
        nonce: part("IV", "IVlen"),
        aad: part("AAD", "AADlen"),
        plaintext: part("PT", "PTlen"),
        ciphertext: "CT",
        tag: part("Tag", "Taglen"),
        counts_bits: true,
        others: &[FAIL],
        telltales: &["AAD", "AADlen", "Taglen"],
        kinds: &[
            ("Encrypt", "gcmEncrypt", "GCM Encrypt with keysize", Some(Encrypt)),
            ("Decrypt", "gcmDecrypt", "GCM Decrypt with keysize", Some(Decrypt)),
        ],
    },
    Format {
        scheme: Scheme::Cmac,
        key: part("Key", "Klen"),
        nonce: NONE,
        aad: part("Msg", "Mlen"),
        plaintext: NONE,
        ciphertext: "",
        tag: part("Mac", "Tlen"),
        counts_bits: false,
        others: &[RESULT],
        telltales: &["Mlen"],
        kinds: &[
            ("Gen", "CMACGen", "CMACGen", Some(Encrypt)),
            ("Ver", "CMACVer", "CMACVer", Some(Decrypt)),
        ],
    },
];

/// Fields that make a file another algorithm's, although it is laid out as one of these.
const VARIANTS: [(&str, &str); 2] = [("Salt", "XPN"), ("Key1", "TDES")];

/// Whether some line, in brackets or not, gives a value to one of `names`.
fn has_field(text: &str, names: &[&str]) -> bool {
    let mut fields = text.split(['\r', '\n']).filter_map(|line| Some(line.split_once('=')?.0));
    fields.any(|field| {
        let field = field.trim().trim_start_matches('[').trim_start();
        names.iter().any(|name| name.eq_ignore_ascii_case(field))
    })
}

impl Format {
    /// GMAC has GCM's.
    pub fn of(scheme: Scheme) -> &'static Self {
        let scheme = if scheme == Scheme::Gmac { Scheme::Gcm } else { scheme };
        FORMATS.iter().find(|format| format.scheme == scheme).expect("each scheme has one")
    }

    /// Goes by a file's fields alone, since its title may say anything. The error is the name of
    /// an algorithm that borrows the format.
    pub fn detect(text: &str) -> Result<Option<&'static Self>, &'static str> {
        let format = FORMATS.iter().find(|format| has_field(text, format.telltales));
        let format = format.filter(|_| !has_field(text, &["PLAINTEXT", "CIPHERTEXT"]));
        match VARIANTS.iter().find(|(field, _)| format.is_some() && has_field(text, &[field])) {
            Some((_, algorithm)) => Err(algorithm),
            None => Ok(format),
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = &'static str> {
        let parts = [self.key, self.nonce, self.aad, self.plaintext, self.tag];
        let names = parts.into_iter().flat_map(|part| [part.length, part.value]);
        let names = names.chain([self.ciphertext]).chain(self.others.iter().copied());
        [COUNT].into_iter().chain(names).filter(|name| !name.is_empty())
    }

    /// A field's name as NIST spells it.
    pub fn field(&self, name: &str) -> Option<&'static str> {
        self.fields().find(|field| field.eq_ignore_ascii_case(name.trim()))
    }

    /// The names of the text that goes in and of the text that comes out.
    pub fn texts(&self, direction: Direction) -> [&'static str; 2] {
        match direction {
            Encrypt => [self.plaintext.value, self.ciphertext],
            Decrypt => [self.ciphertext, self.plaintext.value],
        }
    }

    /// The names of the text and of the tag in an answer.
    pub fn outputs(&self, direction: Direction) -> [&'static str; 2] {
        let text = self.texts(direction)[1];
        [text, if self.tag.value.is_empty() { text } else { self.tag.value }]
    }

    /// Whether a field belongs to the answer.
    pub fn answers(&self, direction: Direction, name: &str) -> bool {
        match direction {
            Encrypt => self.outputs(direction).contains(&name),
            Decrypt => [self.plaintext.value, RESULT, FAIL].contains(&name),
        }
    }

    /// A field with its bytes. Formats that count bytes write no bytes as `00`.
    pub fn line(&self, name: &str, bytes: &[u8]) -> String {
        let bytes = if bytes.is_empty() && !self.counts_bits { &[0] } else { bytes };
        format!("{name} = {}", hex::encode(bytes))
    }
}
