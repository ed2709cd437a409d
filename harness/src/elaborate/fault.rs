//! A refusal of some Verilog: where, and under which rule.

use std::fmt::{self, Display};

use serde::Serialize;

/// The rules of `docs/verilog.md`, the most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    Directive,
    Pragma,
    Language,
    Construct,
    Name,
    Parameter,
    Clock,
    Driver,
    Open,
    Width,
    Undefined,
    Initial,
    Sensitivity,
    Race,
    Latch,
    Loop,
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Fault {
    pub rule: Rule,
    pub file: String,
    pub line: usize,
    pub detail: String,
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}: {}", self.file, self.line, self.rule, self.detail)
    }
}
