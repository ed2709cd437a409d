//! The rules about what elaboration does not show: directives, pragmas, and how things are spelt.

use std::ops::Range;

use super::fault::{Fault, Rule};
use super::source::Source;

/// A comment that starts with one of these may be a command to a tool.
const VENDORS: &[&str] = &[
    "altera",
    "ambit",
    "cadence",
    "exemplar",
    "lattice",
    "mentor",
    "pragma",
    "quartus",
    "slang",
    "synopsys",
    "synplify",
    "synthesis",
    "xilinx",
];

/// The attributes that steer synthesis without changing what the logic does.
const ATTRIBUTES: &[&str] = &[
    "dont_touch",
    "keep",
    "keep_hierarchy",
    "mark_debug",
    "max_fanout",
    "noprune",
    "preserve",
    "rom_style",
    "syn_keep",
    "syn_noprune",
    "syn_preserve",
];

/// The macros that a tool or a proof defines for itself.
const TOOLS_MACROS: &[&str] = &["ABSTRACT", "FORMAL", "SYNTHESIS", "VERILATOR", "YOSYS"];

/// The faults of a file. In a module that the core does not use, only what can reach out of it counts.
pub fn faults(source: &Source, is_used: impl Fn(&str) -> bool) -> Vec<Fault> {
    let mut faults: Vec<_> = control_character(source).into_iter().collect();
    for &comment in source.comments.iter().filter(|comment| is_pragma(comment.text)) {
        let first_line = comment.text.lines().next().unwrap_or_default();
        let detail = format!("some tools obey the comment {first_line:?}, and others do not");
        faults.push(source.fault(comment, Rule::Pragma, detail));
    }
    let mut fault = |at: usize, (rule, detail): (Rule, String)| {
        faults.push(source.fault(source.tokens[at], rule, detail));
    };
    let mut done = 0;
    for (name, span) in &source.modules {
        between_modules(source, done..span.start, &mut fault);
        done = span.end;
        let used = is_used(name);
        if used && !name.starts_with("bluedael_") {
            let detail = format!("the name of the module {name} must start with bluedael_");
            fault(span.start, (Rule::Name, detail));
        }
        for at in span.clone() {
            let found = reaches_out(source.word(at));
            if let Some(found) = found.or_else(|| spelling(source, at).filter(|_| used)) {
                fault(at, found);
            }
        }
    }
    between_modules(source, done..source.tokens.len(), &mut fault);
    faults
}

/// Tools disagree on whether a lone carriage return ends a comment, and on whether a NUL ends a file.
fn control_character(source: &Source) -> Option<Fault> {
    let bytes = source.text.as_bytes();
    let at = (0..bytes.len()).find(|&at| match bytes[at] {
        b'\r' => !matches!(bytes.get(at + 1), Some(b'\n' | b'\r') | None),
        byte => byte == 0,
    })?;
    let what = if bytes[at] == 0 { "a NUL" } else { "a carriage return with no line feed" };
    let detail = format!("tools differ on {what}; save the file with LF or CRLF line ends");
    Some(Fault { rule: Rule::Language, file: source.file.into(), line: source.line_at(at), detail })
}

fn is_pragma(comment: &str) -> bool {
    let comment = comment.to_lowercase();
    let words = comment.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '=');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    match words[..] {
        ["verilator", command, ..] => {
            !["lint_", "coverage_", "tracing_"].iter().any(|kind| command.starts_with(kind))
        }
        ["translate_off" | "synthesis_off"] | ["rtl_synthesis", ..] => true,
        [vendor, command, ..] if VENDORS.contains(&vendor) => {
            ["attribute", "off", "protect", "translate"].contains(&command)
                || words.iter().any(|word| word.contains(['_', '=']))
        }
        _ => false,
    }
}

/// Only directives that change no logic may stand here. An include guard is one: if it hides
/// anything, it is a whole module, and every tool says that the module is missing.
fn between_modules(
    source: &Source,
    tokens: Range<usize>,
    fault: &mut impl FnMut(usize, (Rule, String)),
) {
    let mut at = tokens.start;
    while at < tokens.end {
        let line = source.line(source.tokens[at]);
        let on_line = |&next: &usize| source.line(source.tokens[next]) == line;
        let line_end = (at..tokens.end).take_while(on_line).last().unwrap_or(at) + 1;
        let word = |ahead: usize| source.word(at + ahead);
        at += match word(0) {
            "`resetall" | "`endif" | "`celldefine" | "`endcelldefine" => 1,
            "`default_nettype" => 2,
            "`timescale" => {
                let is_time = |&next: &usize| {
                    let unit = source.word(next).trim_start_matches(['0', '1']);
                    ["", "/", "s", "ms", "us", "ns", "ps", "fs"].contains(&unit)
                };
                1 + (at + 1..line_end).take_while(is_time).count()
            }
            "`ifndef" if word(2) == "`define" && word(1) == word(3) => {
                if TOOLS_MACROS.contains(&word(1)) {
                    let detail = format!("{} is a tool's own macro, so it is no guard", word(1));
                    fault(at, (Rule::Directive, detail));
                }
                4 + usize::from(word(4) == "1")
            }
            "(" if word(1) == "*" => {
                if let Some(found) = attribute(source, at) {
                    fault(at, found);
                }
                let end = (at + 2..tokens.end).find(|&next| source.word(next) == ")");
                end.unwrap_or(tokens.end) + 1 - at
            }
            other => {
                let detail = format!("{other:?} stands outside any module");
                fault(at, reaches_out(other).unwrap_or((Rule::Construct, detail)));
                if other.starts_with('`') { line_end - at } else { tokens.end - at }
            }
        };
    }
}

fn reaches_out(word: &str) -> Option<(Rule, String)> {
    let (rule, why) = match word {
        "`ifdef" | "`ifndef" | "`elsif" | "`else" | "`endif" => {
            (Rule::Directive, "lets tools read different text; only an include guard may use it")
        }
        "`include" => (Rule::Directive, "brings in text that the proofs do not read"),
        _ if word.starts_with('`') => (Rule::Directive, "is not admitted; nor is any macro"),
        "defparam" => (Rule::Parameter, "changes a module from outside"),
        "bind" => (Rule::Construct, "adds to a module from outside"),
        _ => return None,
    };
    Some((rule, format!("{word} {why}")))
}

fn spelling(source: &Source, at: usize) -> Option<(Rule, String)> {
    let word = source.word(at);
    let (rule, why) = match word {
        "(" if source.word(at + 1) == "*" => return attribute(source, at),
        "assume" | "assert" | "cover" | "restrict" => {
            (Rule::Construct, "would become part of the proof")
        }
        "force" | "release" | "deassign" | "specify" => (Rule::Construct, "is only simulated"),
        "casex" => (Rule::Undefined, "matches an unknown value in simulation only"),
        "strong0" | "strong1" | "pull0" | "pull1" | "weak0" | "weak1" | "highz0" | "highz1" => {
            (Rule::Driver, "is a drive strength, which the proofs do not model")
        }
        "$signed" | "$unsigned" | "$clog2" => return None,
        _ if word.starts_with('$') => (Rule::Construct, "means something else to each tool"),
        _ if word.starts_with('\\') => (Rule::Name, "is an escaped name"),
        _ => return number(word),
    };
    Some((rule, format!("{word} {why}")))
}

fn number(word: &str) -> Option<(Rule, String)> {
    let (size, based) = word.split_once('\'').filter(|_| !word.starts_with('"'))?;
    let based = based.to_lowercase().replace(['s', '_', ' ', '\t', '\r', '\n'], "");
    if based.contains('x') {
        return Some((Rule::Undefined, format!("{word} is unknown in simulation only")));
    }
    let radix = match based.chars().next()? {
        'b' => 2,
        'o' => 8,
        'd' => 10,
        'h' => 16,
        _ => return None,
    };
    let fits = u32::from_str_radix(&based[1..].replace(['z', '?'], "0"), radix).is_ok();
    (size.is_empty() && !fits)
        .then(|| (Rule::Width, format!("{word} has no size, and some tools cut it to 32 bits")))
}

/// Judges the attributes in `(* a = 1, b *)`, which starts at a token. `@(*)` has none.
fn attribute(source: &Source, at: usize) -> Option<(Rule, String)> {
    let inside = (at + 2..source.tokens.len()).take_while(|&next| source.word(next) != ")");
    let mut names = inside.filter(|&next| next == at + 2 || source.word(next - 1) == ",");
    let name = names.find(|&next| !ATTRIBUTES.contains(&&*source.word(next).to_lowercase()))?;
    let detail = format!("the attribute {} may change what synthesis builds", source.word(name));
    Some((Rule::Pragma, detail))
}
