//! Runs slang, the front end that the proofs use.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::fault::{Fault, Rule};
use super::source::Source;
use crate::output::{self, Scratch};
use crate::{Context, Result, failed, process, tools};

pub const TIME_LIMIT: Duration = process::minutes(10);

pub struct Elaborated {
    /// Absent if there was an error.
    pub tree: Option<Value>,
    pub faults: Vec<Fault>,
}

#[derive(Deserialize)]
struct Diagnostic {
    severity: String,
    message: String,
    #[serde(default)]
    location: String,
}

/// A user's file names never reach a tool: the files are `0.v`, `1.v` and so on.
pub fn write(texts: impl Iterator<Item = String>) -> Result<(Scratch, Vec<String>)> {
    let scratch = Scratch::new()?;
    let write = |(index, text)| {
        let name = format!("{index}.v");
        output::write(scratch.path().join(&name), text).map(|()| name)
    };
    let names = texts.enumerate().map(write).collect::<Result<_>>()?;
    Ok((scratch, names))
}

/// A fault at a place such as `3.v:17:2`, with whatever follows the line.
pub fn locate<'a>(sources: &[&Source], place: &'a str, rule: Rule) -> Option<(Fault, &'a str)> {
    let (index, rest) = place.split_once(".v:")?;
    let (line, rest) = rest.split_once(':')?;
    let file = sources.get(index.parse::<usize>().ok()?)?.file.to_owned();
    Some((Fault { rule, file, line: line.parse().ok()?, detail: String::new() }, rest))
}

/// Elaborates the design under `top`, or else under each module that nothing instantiates.
pub fn elaborate(top: Option<&str>, sources: &[&Source]) -> Result<Elaborated> {
    let (scratch, names) = write(sources.iter().map(|source| source.marked()))?;
    // Each file is a unit by itself, as in a proof. A select out of range has a rule of its own.
    let mut script =
        "read_slang --dump-ast --ast-compilation-only --threads 1 --diag-json said.json \
         --timescale 1ns/1ns --no-default-translate-off-format \
         -Wnone -Wno-index-oob -Wno-range-oob -Wno-range-width-oob -Wint-overflow"
            .to_owned();
    script.extend(top.map(|top| format!(" --top {top}")));
    script.extend(names.iter().map(|name| format!(" {}{name}", top.map_or("", |_| "-v "))));
    let mut yosys = tools::command("yosys")?;
    yosys.args(["-q", "-p", &script]).current_dir(scratch.path());
    let finished = process::capture(&mut yosys, TIME_LIMIT)?;

    let said = fs::read(scratch.path().join("said.json")).unwrap_or_default();
    let said: Vec<Diagnostic> = serde_json::from_slice(&said).unwrap_or_default();
    let faults = said.into_iter().filter(|said| said.severity != "note").filter_map(|said| {
        let rule = if said.severity == "warning" { Rule::Width } else { Rule::Language };
        Some(Fault { detail: said.message, ..locate(sources, &said.location, rule)?.0 })
    });
    let faults: Vec<_> = faults.collect();
    if faults.iter().any(|fault| fault.rule == Rule::Language) {
        return Ok(Elaborated { tree: None, faults });
    } else if !finished.success() {
        return Err(failed!("Yosys could not read the Verilog:\n{}", finished.stderr.trim()));
    }
    let json = without_repeats(&finished.stdout, sources);
    let mut reader = serde_json::Deserializer::from_str(&json);
    reader.disable_recursion_limit();
    let tree = Value::deserialize(&mut reader).context("cannot read slang's tree")?;
    Ok(Elaborated { tree: Some(tree), faults })
}

/// slang writes out a module's body for each instance, which is 100 MB for a pipeline. Of a module
/// without parameters this keeps the first, and leaves only the name of the others.
fn without_repeats(json: &str, sources: &[&Source]) -> String {
    let mut varying = BTreeSet::new();
    for source in sources {
        let varies = |span| source.mentions("parameter", span).next().is_some();
        let modules = source.modules.iter().filter(|(_, span)| varies(span.clone()));
        varying.extend(modules.map(|(name, _)| *name));
    }
    let (mut kept, mut seen, mut previous) = (String::new(), BTreeSet::new(), "");
    let mut lines = json.split('\n');
    while let Some(line) = lines.next() {
        kept += line.trim_ascii_start();
        if line.ends_with(r#""kind": "InstanceBody","#) {
            let name = previous.rsplit('"').nth(1).unwrap_or_default();
            if !varying.contains(name) && !seen.insert(name) {
                // The body ends on the first line that is less indented than its fields.
                let indent = line.len() - line.trim_ascii_start().len();
                let end = lines.find(|line| line.as_bytes().get(indent - 1) != Some(&b' '));
                kept += r#""isRepeat": true"#;
                kept += end.unwrap_or_default();
            }
        }
        previous = line;
    }
    kept
}
