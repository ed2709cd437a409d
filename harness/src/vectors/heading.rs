//! Works out a CAVP file's mode and kind of test, for which the format has no field.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::{Fault, Reading, mode_named, nist_name, title};
use crate::Mode;

pub const MONTE_CARLO: &str = "MCT";
/// What a test is called when nothing names it: known answers, of one block or several.
pub const KNOWN_ANSWER: &str = "KAT";
const KINDS: [&str; 7] =
    ["GFSbox", "KeySbox", "VarKey", "VarTxt", "MMT", MONTE_CARLO, KNOWN_ANSWER];

const MODES: &str = "ECB|CBC|OFB|CTR|CFB(?:[-_]?(?:128|64|8|1))?";
const OTHER_ALGORITHMS: &str =
    r"GCM|GMAC|XPN|CCM|CMAC|HMAC|XTS|KWP?|TKW|TDES|SHAKE|SHA(?:-?\d+)?|DRBG|ECDSA|RSA";
/// Fields that give another algorithm's file away when its header is gone.
const OTHER_FIELDS: [(&str, &str); 7] = [
    ("DataUnitLen", "XTS"),
    ("Adata", "CCM"),
    ("AAD", "GCM"),
    ("Tag", "GCM"),
    ("Mac", "CMAC"),
    ("KEYs", "TDES"),
    ("KEY1", "TDES"),
];

macro_rules! pattern {
    ($($text:tt)*) => {{
        static PATTERN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(&format!($($text)*)).expect("a valid pattern"));
        &*PATTERN
    }};
}

#[derive(Clone)]
pub struct Heading {
    pub mode: Mode,
    /// NIST's name for the test.
    pub kind: &'static str,
    pub warnings: Vec<String>,
}

/// A mode and a test, in NIST's own form of a header line or of a file's name.
struct Title {
    mode: String,
    kind: &'static str,
}

impl Title {
    fn new(mode: &str, kind: &str) -> Self {
        let known = KINDS.into_iter().find(|known| known.eq_ignore_ascii_case(kind));
        let unnamed = if says_monte_carlo(kind) { MONTE_CARLO } else { KNOWN_ANSWER };
        Self { mode: canonical(mode), kind: known.unwrap_or(unnamed) }
    }

    /// Whether the two would give different answers.
    fn contradicts(&self, other: &Self) -> bool {
        self.mode != other.mode || (self.kind == MONTE_CARLO) != (other.kind == MONTE_CARLO)
    }
}

impl std::fmt::Display for Title {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.mode, self.kind)
    }
}

fn says_monte_carlo(text: &str) -> bool {
    pattern!(r"MCT|(?i)Monte[-_\s]*Carlo|(?:^|[^a-z])mct(?:$|[^a-z])").is_match(text)
}

fn canonical(mode: &str) -> String {
    let name = mode.to_uppercase().replace("CFB-", "CFB").replace("CFB_", "CFB");
    mode_named(&name).map_or(name, |mode| nist_name(mode).to_owned())
}

/// All that a file says of itself.
pub struct Clues<'a> {
    reading: Reading<'a>,
    text: &'a str,
    name: &'a str,
    /// The header, less the line that names the product under test.
    comments: Vec<&'a str>,
    /// From `# AESVS MMT test data for CBC`, of which joined files have several.
    lines: Vec<Title>,
    /// From a name such as `CBCMMT128.req`.
    named: Option<Title>,
}

impl<'a> Clues<'a> {
    pub fn new(reading: Reading<'a>, text: &'a str, header: &'a [String], name: &'a str) -> Self {
        let is_about_the_tests = |line: &&str| !line.to_lowercase().contains("config info");
        let comments = header.iter().map(String::as_str).filter(is_about_the_tests).collect();
        let line = |line| {
            let words = pattern!(r"(?i)(AESVS|TDES)\s+(.+?)\s+test\s+data\s+for\s+([\w-]+)");
            let (_, [suite, kind, mode]) = words.captures(line)?.extract();
            Some(Title::new(if suite.eq_ignore_ascii_case("TDES") { suite } else { mode }, kind))
        };
        let lines = text.lines().filter(|line| !line.contains('=')).filter_map(line).collect();
        let form = pattern!("(?i)({MODES})[-_ ]?({})", KINDS.join("|"));
        let named = form.captures(name).map(|words| {
            let is_tdes = name[..words.get_match().start()].eq_ignore_ascii_case("T");
            Title::new(if is_tdes { "TDES" } else { &words[1] }, &words[2])
        });
        Self { reading, text, name, comments, lines, named }
    }

    /// Explains a file that is not laid out as AESAVS has it: by its algorithm, if that is another.
    pub fn explain(&self, problem: String) -> Fault {
        let in_header = || {
            let titles = self
                .comments
                .iter()
                .filter(|line| pattern!(r"(?i)\binformation\b|^[#\s]*TDES\b").is_match(line));
            let word = pattern!(r"(?i)\b(?:{OTHER_ALGORITHMS})");
            titles.into_iter().find_map(|line| Some(word.find(line)?.as_str().to_uppercase()))
        };
        let by_fields = || {
            let mut fields =
                self.text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim()));
            fields.find_map(|field| {
                let found = OTHER_FIELDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(field));
                found.map(|(_, algorithm)| algorithm.to_string())
            })
        };
        let mode = |title: &Title| title.mode.clone();
        let algorithm = (self.lines.first().map(mode))
            .or_else(in_header)
            .or_else(by_fields)
            .or_else(|| self.named.as_ref().map(mode));
        match algorithm.filter(|name| mode_named(name).is_err()) {
            Some(name) => self.reading.refuse(&name),
            None => Fault::Malformed(problem),
        }
    }

    /// Goes by NIST's line, then `--mode`, then the file's name, then `request`, which is the heading
    /// of the file that this one answers. A mode is guessed only where answers will test the guess.
    pub fn heading(&self, request: Option<&Heading>, has_answers: bool) -> Result<Heading, Fault> {
        let option = self.reading.mode.map(title);
        let option = option.as_deref();
        let title = self.title(option)?;
        let words = self.name_words();
        let mode = match (option, title) {
            (Some(mode), _) => mode.to_owned(),
            (None, Some(title)) => title.mode.clone(),
            (None, None) => match request.filter(|_| words.is_empty()) {
                Some(request) => nist_name(request.mode).to_owned(),
                None => self.untitled_mode(words.clone(), has_answers)?,
            },
        };
        let kind = match (title, request) {
            (Some(title), _) => title.kind,
            (None, Some(request)) => request.kind,
            _ if self.comments.iter().chain([&self.name]).any(|text| says_monte_carlo(text)) => {
                MONTE_CARLO
            }
            _ => KNOWN_ANSWER,
        };
        let named = self.named.as_ref().map(|title| &title.mode).or(words.first());
        let overruled = [("header", self.lines.first().map(|title| &title.mode)), ("name", named)];
        let warning = |(source, said): (&str, Option<&String>)| {
            let said =
                said.filter(|said| **said != mode && !(source == "name" && words.contains(&mode)))?;
            Some(format!("the file's {source} says {said}, but it is run in {mode}"))
        };
        let warnings = overruled.into_iter().filter_map(warning).collect();
        Ok(Heading {
            mode: mode_named(&mode).map_err(|_| self.reading.refuse(&mode))?,
            kind,
            warnings,
        })
    }

    /// NIST's line or else NIST's form of name. Only `option` can choose between two that conflict.
    fn title(&self, option: Option<&str>) -> Result<Option<&Title>, String> {
        let Some(line) = self.lines.first() else { return Ok(self.named.as_ref()) };
        if let Some(other) = self.lines.iter().find(|other| other.contradicts(line)) {
            return Err(format!("one header says {line} and another {other}: split the file"));
        }
        let named = self.named.as_ref().filter(|named| named.contradicts(line));
        match (option, named) {
            (Some(mode), Some(named)) if named.mode != line.mode && mode == named.mode => {
                Ok(Some(named))
            }
            (Some(mode), _) if mode != line.mode => {
                Err(format!("--mode says {mode}, but the header says {line}"))
            }
            (_, Some(named)) if option.is_none() || named.mode == line.mode => Err(format!(
                "the header says {line}, but the file's name says {named}: correct one of them"
            )),
            _ => Ok(Some(line)),
        }
    }

    /// The algorithms that are whole words of the file's name, as in `aes128-cbc.req`.
    fn name_words(&self) -> BTreeSet<String> {
        let word = pattern!(
            r"(?i)^(?:AES)?({MODES}|GCM|CCM|CMAC|XTS|KWP?|TDES)(?:[-_]?(?:128|192|256))?$"
        );
        let words = pattern!(r"[a-zA-Z]+(?:[-_]?[0-9]+)?").find_iter(self.name);
        let algorithm = |found: regex::Match| {
            let letters = found.as_str().trim_end_matches(|c: char| !c.is_ascii_alphabetic());
            Some(canonical(&word.captures(found.as_str()).or(word.captures(letters))?[1]))
        };
        words.filter_map(algorithm).collect()
    }

    fn untitled_mode(&self, words: BTreeSet<String>, has_answers: bool) -> Result<String, String> {
        let found = |pattern: &Regex, texts: &[&str]| -> BTreeSet<_> {
            let words = texts.iter().flat_map(|text| pattern.captures_iter(text));
            words.map(|words| canonical(&words[1])).collect()
        };
        let mut sources = vec![
            words,
            // As in `ECBMine128.req`.
            found(pattern!("(?:^|/)({MODES})[A-Z][a-z]"), &[self.name]),
            found(pattern!(r"(?i)\bfor\s+({MODES})$"), &self.comments),
        ];
        if has_answers {
            sources.push(found(pattern!(r"(?i)\b({MODES})\b"), &self.comments));
            sources.push(found(pattern!("(?i)({MODES})"), &[self.name]));
        }
        let modes = sources.into_iter().find(|modes| !modes.is_empty()).unwrap_or_default();
        match &Vec::from_iter(modes)[..] {
            [mode] => Ok(mode.clone()),
            [] => {
                Err("neither NIST's header line nor the file's name gives the mode: pass --mode"
                    .into())
            }
            several => Err(format!("the mode may be {}: pass --mode", several.join(" or "))),
        }
    }
}
