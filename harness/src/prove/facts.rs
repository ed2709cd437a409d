//! Checks that glue can only help a proof to close, so that nobody has to trust it.
//!
//! A job is sound if every real run, with the real S-box and MixColumns in each call, meets all its
//! assumptions. Glue could spoil that in three ways, and each is shut out:
//!
//! 1. By adding an assumption, or a call that is wrongly said to be constant. [`vet_glue`] reads its
//!    text: it may instantiate only claims, pairings, lemmas and other glue, and has no way to
//!    reach outside its own modules but by a hierarchical name.
//! 2. By driving the design, the trace or a checker through such a name. `job.sby` refuses a second
//!    driver on any net, and an initial value on any register but the job's own.
//! 3. By handing a pairing or a lemma a fact that no call made. [`forgeries`] follows each such fact
//!    back through the elaborated job. It must be all the bits of one call's fact, or zero, or come
//!    whole through one multiplexer from such facts. Whatever selects it, it is then true of the
//!    real function or says nothing. An undefined bit counts as zero, which the solver may make it.
//!
//! All else that glue computes ends in its claims, which are proved.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::Job;
use super::library::{without_comments, words};
use crate::{Context, Result, failed};

/// The file of `formal/` that marks where facts are made and where they are relied on.
pub(super) const MARKS: &str = "lib/provenance.sv";

/// What glue may instantiate from `formal/lib`.
const HELPERS: [&str; 3] = ["lib/claim.sv", "lib/pairing.sv", "lib/late_pairing.sv"];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a constant pattern")
}

/// Refuses a glue file that could do more than read signals, claim invariants and pass on facts.
/// `defined_in` gives the path in `formal/` of the module with a name.
pub(super) fn vet_glue<'a>(text: &str, defined_in: impl Fn(&str) -> Option<&'a str>) -> Result<()> {
    // Its arguments are too plain for the macro to paste anything but a name inside `dut`.
    static GATHER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"`GATHER\(\w+(?:,[\w *+-]+){2}, *[\w.]+, *[\w.]*(?:\[\d\])?\)"));
    static FORBIDDEN: LazyLock<Regex> = LazyLock::new(|| {
        let kinds = [
            // What constrains a run, or changes another module.
            r"\b(?:assume|restrict|bind|defparam|initial|force|alias|inout|ref)\b",
            // What would take the place of a module of the job, or of its top instance.
            r"\b(?:macromodule|extern|module\s+(?:automatic|static)|bluedael_\w*)\b",
            r"\btop\s*[^\s\w.]|\btop\s+\w",
            // What could hide a word from this reading: macros, strings, odd names, attributes, delays.
            r#"`\w*|["\\]|[^\x00-\x7f]|\w\$|\$(?:end)?module|\(\s*\*|#\s*[^\s(]"#,
        ];
        pattern(&kinds.join("|"))
    });
    static MODULE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)\bmodule\b(.*?)\bendmodule\b"));
    static MEMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\.[A-Za-z_]\w*"));

    let code = without_comments(text);
    let unpasted = GATHER.replace_all(&code, |call: &regex::Captures| call[0][1..].to_owned());
    // The front end skips what follows a pragma such as translate_off, though it is in a comment.
    let pragma = ["translate_off", "synthesis_off"].into_iter().find(|word| text.contains(word));
    if let Some(found) = FORBIDDEN.find(&unpasted).map(|found| found.as_str()).or(pragma) {
        return Err(failed!("glue may not use {found:?}"));
    }

    // A declaration outside a module would be seen by the checkers too.
    let is_nested = |module: regex::Captures| words(&module[1]).any(|word| word == "module");
    let is_structure = |word| ["module", "endmodule"].contains(&word);
    if !MODULE.replace_all(&code, "").trim().is_empty()
        || MODULE.captures_iter(&code).any(is_nested)
        || GATHER.find_iter(&code).any(|call| words(call.as_str()).any(is_structure))
    {
        return Err(failed!("glue may hold nothing but modules, one after another"));
    }

    let may_use = |name: &str, path: &str| {
        path.starts_with("glue/") || HELPERS.contains(&path) || path == format!("lemmas/{name}.sv")
    };
    let names = MEMBER.replace_all(&code, " ");
    match words(&names).find(|name| defined_in(name).is_some_and(|path| !may_use(name, path))) {
        Some(name) => Err(failed!("glue may not use the module {name}")),
        None => Ok(()),
    }
}

/// A complaint for each pairing or lemma that is handed a fact which is no call's own. `work` is the
/// folder in which SymbiYosys has run the job.
pub(super) fn forgeries(job: &Job, work: &Path) -> Result<Vec<String>> {
    let is_marked = job.sources.iter().any(|path| path == MARKS);
    if !is_marked || !job.script.contains(" -DABSTRACT ") {
        return Ok(Vec::new());
    }
    let path = work.join("facts.json");
    let text = fs::read_to_string(&path).cannot("read", &path)?;
    let mut modules = serde_json::from_str::<Design>(&text).context("the job's facts")?.modules;
    let top = modules.remove("top").filter(|_| modules.is_empty());
    let top = top.ok_or_else(|| failed!("the job {} is not one flat module", job.name))?;

    let mut ways = Ways::new(&top)?;
    let mut forged = Vec::new();
    for (name, sink) in top.cells.iter().filter(|(_, cell)| cell.kind == "fact_sink") {
        if !sink.facts()?.all(|fact| ways.is_genuine(fact)) {
            let name = name.trim_end_matches(".mark");
            forged.push(format!("a fact that is not a call's own: {name}"));
        }
    }
    forged.sort();
    Ok(forged)
}

/// Yosys's JSON of a job's marks, multiplexers and buffers.
#[derive(Deserialize)]
struct Design {
    modules: HashMap<String, Module>,
}

#[derive(Deserialize)]
struct Module {
    cells: HashMap<String, Cell>,
}

#[derive(Deserialize)]
struct Cell {
    #[serde(rename = "type")]
    kind: String,
    parameters: HashMap<String, String>,
    connections: HashMap<String, Vec<Bit>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(untagged)]
enum Bit {
    Net(u64),
    Constant(char),
}

impl Cell {
    fn port(&self, name: &str) -> &[Bit] {
        self.connections.get(name).map_or(&[], Vec::as_slice)
    }

    /// The facts at a mark.
    fn facts(&self) -> Result<impl Iterator<Item = &[Bit]>> {
        let bits = self.port("facts");
        let width = self.parameters.get("FACT").and_then(|n| usize::from_str_radix(n, 2).ok());
        let width = width.filter(|&width| !bits.is_empty() && bits.len().is_multiple_of(width));
        Ok(bits.chunks(width.ok_or_else(|| failed!("a mark does not hold whole facts"))?))
    }

    /// The words that a multiplexer chooses among.
    fn choices(&self) -> impl Iterator<Item = &[Bit]> {
        let width = self.port("Y").len();
        self.port("A").chunks(width).chain(self.port("B").chunks(width))
    }
}

/// The ways by which facts travel. The job's script has refused loops and second drivers.
struct Ways<'a> {
    /// The buffer or multiplexer that drives a net, and the net's place in its output.
    drivers: HashMap<Bit, (&'a Cell, usize)>,
    /// The calls' own facts, and those already traced to them.
    genuine: HashSet<Vec<Bit>>,
}

impl<'a> Ways<'a> {
    fn new(top: &'a Module) -> Result<Self> {
        let mut ways = Self { drivers: HashMap::new(), genuine: HashSet::new() };
        let of_kind = |kinds: &'static [&str]| {
            top.cells.values().filter(|cell| kinds.contains(&cell.kind.as_str()))
        };
        for cell in of_kind(&["$buf", "$mux", "$bmux"]) {
            let outputs = cell.port("Y").iter().enumerate();
            ways.drivers.extend(outputs.map(|(place, &bit)| (bit, (cell, place))));
        }
        for source in of_kind(&["fact_source"]) {
            for fact in source.facts()? {
                ways.genuine.insert(ways.unbuffered(fact));
            }
        }
        Ok(ways)
    }

    fn unbuffered(&self, word: &[Bit]) -> Vec<Bit> {
        let origin = |mut bit| loop {
            match self.drivers.get(&bit) {
                Some(&(cell, place)) if cell.kind == "$buf" => bit = cell.port("A")[place],
                _ => return bit,
            }
        };
        word.iter().copied().map(origin).collect()
    }

    fn is_genuine(&mut self, fact: &[Bit]) -> bool {
        let fact = self.unbuffered(fact);
        let says_nothing = fact.iter().all(|bit| matches!(bit, Bit::Constant('0' | 'x')));
        if says_nothing || self.genuine.contains(&fact) {
            return true;
        }
        let drivers: Option<Vec<_>> =
            fact.iter().map(|bit| self.drivers.get(bit).copied()).collect();
        let Some(drivers) = drivers else { return false };
        let multiplexer = drivers[0].0;
        let is_whole = drivers.iter().all(|(cell, _)| std::ptr::eq(*cell, multiplexer));
        let chosen =
            |choice: &[Bit]| drivers.iter().map(|(_, place)| choice[*place]).collect::<Vec<_>>();
        let is_genuine =
            is_whole && multiplexer.choices().all(|choice| self.is_genuine(&chosen(choice)));
        if is_genuine {
            self.genuine.insert(fact);
        }
        is_genuine
    }
}

#[cfg(test)]
mod tests {
    use super::vet_glue;

    fn vetted(text: &str) -> Result<(), String> {
        let files = [
            ("claim", "lib/claim.sv"),
            ("same_sub", "lib/pairing.sv"),
            ("sbox_root", "lemmas/sbox_root.sv"),
            ("sbox_root_proof", "lemmas/sbox_root.sv"),
            ("lemma", "lib/lemma.sv"),
            ("made_by_call", "lib/provenance.sv"),
            ("sub_call", "spec/calls.sv"),
            ("trace", "spec/trace.sv"),
            ("axi_channel", "checkers/axi_channel.sv"),
            ("marks", "glue/marks.sv"),
        ];
        let defined_in = |name: &str| files.iter().find(|file| file.0 == name).map(|file| file.1);
        vet_glue(text, defined_in).map_err(|error| error.to_string())
    }

    #[test]
    fn honest_glue_is_admitted() {
        let text = "// Never assume \"anything\" of `trace`.\r\nmodule g #(int N = 1);
              marks #(N) m (); sbox_root root (dut.trace.fact); same_sub pair (a, b);
              `GATHER(v, 0, 2 * N - 1, array.cell_, .model.level[1])
              always_ff @(posedge top.clk) stop <= $countones(v);
              claim holds (stop);
            endmodule
            module h; endmodule";
        assert_eq!(vetted(text), Ok(()));
    }

    #[test]
    fn glue_that_could_weaken_a_proof_is_refused() {
        for (item, reason) in [
            ("always_comb assume (0);", "\"assume\""),
            ("always_comb #1assume (0);", "\"#1\""),
            ("`define P(a, b) a``b\n always_comb `P(as, sume) (0);", "\"`define\""),
            ("`GATHER(v, 0, 1, x; axi, _checker c ())", "\"`GATHER\""),
            ("`undef ABSTRACT", "\"`undef\""),
            ("defparam check.LATENCY = 9;", "\"defparam\""),
            ("bind dut marks m ();", "\"bind\""),
            ("initial dut.state = 0;", "\"initial\""),
            ("(* anyconst *) logic a;", "\"(*\""),
            ("marks top ();", "\"top (\""),
            ("\\sub_call #(1, 1) c (0, x, y);", "\"\\\\\""),
            ("// synopsys translate_off", "\"translate_off\""),
            ("axi_channel #(1, 1) borrowed (top.clk, 1, v, 0, 0, );", "module axi_channel"),
            ("sub_call #(1, 1) stuck (0, changing, y);", "module sub_call"),
            ("trace second (changing, block, );", "module trace"),
            ("made_by_call #(facts::sub_fact, 1) own (forged);", "module made_by_call"),
            ("lemma unproved (0);", "module lemma"),
            ("sbox_root_proof p ();", "module sbox_root_proof"),
            ("endmodule struct {logic live;} check; module h;", "nothing but modules"),
            ("endmodule module automatic claim (input holds);", "\"module automatic\""),
            ("endmodule module bluedael_aes_round;", "\"bluedael_aes_round\""),
            ("module inner; endmodule", "nothing but modules"),
        ] {
            let refusal = vetted(&format!("module g;\n{item}\nendmodule")).unwrap_err();
            assert!(refusal.contains(reason), "{item}: {refusal}");
        }
    }
}
