//! Reads Verilog as the proofs do, and admits only what a simulator and a synthesizer read alike.
//!
//! slang, inside Yosys, elaborates the design. Its tree gives the ports, the hierarchy and every
//! stored bit, and the rules of `docs/verilog.md` are judged on it. A node of a kind that no rule
//! knows is refused.

mod body;
mod bounds;
mod expression;
mod fault;
mod hierarchy;
mod icarus;
mod nets;
mod procedure;
mod slang;
mod source;
#[cfg(test)]
mod tests;
mod text;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use std::{panic, thread};

pub use fault::Fault;
use hierarchy::Hierarchy;
pub use hierarchy::Modules;
use regex::Regex;
use source::Source;
use tree::Node;

use crate::catalogue::{Interface, Role};
use crate::{Context, Result, cache, failed, refused};

type Files = BTreeMap<String, String>;

/// A long chain of operators is a deep tree.
const STACK_BYTES: usize = 512 << 20;

struct Design {
    /// Absent if the Verilog does not elaborate.
    modules: Option<Modules>,
    clock: String,
    faults: Vec<Fault>,
    /// What Icarus found, once it has been asked.
    simulated: OnceLock<Result<Option<Fault>>>,
}

/// The modules under `top`; or, without one, under every module that nothing instantiates.
/// This admits whatever elaborates.
pub fn modules(top: Option<&str>, files: &Files) -> Result<Modules> {
    let design = remembered(top, files)?;
    let faults = || design.faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n");
    design.modules.clone().ok_or_else(|| failed!("the Verilog does not elaborate:\n{}", faults()))
}

/// Whether any of the files defines a module. This needs no tool.
pub fn defines(files: &Files, module: &str) -> bool {
    let mut likely = files.iter().filter(|(_, text)| text.contains(module));
    likely.any(|(file, text)| Source::new(file, text).modules.iter().any(|one| one.0 == module))
}

/// Everything in a core, units included, that the proofs do not model. No verdict is kept on disk.
pub fn structure(top: &str, clock: &str, files: &Files) -> Result<Vec<Fault>> {
    let mut design = remembered(Some(top), files)?;
    if design.clock != clock {
        design = Arc::new(elaborate(Some(top), Some(clock), files)?);
    }
    let Some(modules) = design.modules.as_ref().filter(|_| design.faults.is_empty()) else {
        return Ok(design.faults.clone());
    };
    let simulate = || {
        let used: BTreeSet<_> = modules.values().map(|(file, _)| file).collect();
        let sources: Vec<_> = used.iter().map(|file| Source::new(file, &files[*file])).collect();
        icarus::fault(top, clock, modules, &sources.iter().collect::<Vec<_>>())
    };
    Ok(design.simulated.get_or_init(simulate).clone()?.into_iter().collect())
}

/// From the log of a job that the tools rejected: the names that its proof needs and did not find.
pub fn missing_names(log: &str) -> Option<String> {
    static MISSING: LazyLock<Regex> = LazyLock::new(|| {
        let said = "could not resolve hierarchical path name|no member named|port|use of undeclared identifier";
        Regex::new(&format!(r"error: (?:{said}) '([A-Za-z0-9_$]+)'")).expect("a constant pattern")
    });
    let names: BTreeSet<_> =
        MISSING.captures_iter(log).map(|found| format!("`{}`", &found[1])).collect();
    let (what, them) = match names.len() {
        0 => return None,
        1 => ("a register, port or instance", "that name"),
        _ => ("registers, ports or instances", "those names"),
    };
    let names = names.into_iter().collect::<Vec<_>>().join(", ");
    Some(format!("the proof needs {what} named {names}; the Verilog must keep {them}"))
}

/// One command asks about the same bytes several times, and the tools need read them only once.
fn remembered(top: Option<&str>, files: &Files) -> Result<Arc<Design>> {
    type Slot = Arc<OnceLock<Result<Arc<Design>>>>;
    static DESIGNS: Mutex<BTreeMap<String, Slot>> = Mutex::new(BTreeMap::new());
    let parts = files.iter().flat_map(|(file, text)| [file.as_str(), text]).chain(top);
    let key: String = parts.map(cache::sha256).collect();
    let slot =
        DESIGNS.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
    slot.get_or_init(|| elaborate(top, None, files).map(Arc::new)).clone()
}

fn elaborate(top: Option<&str>, clock: Option<&str>, files: &Files) -> Result<Design> {
    thread::scope(|scope| {
        let deep = thread::Builder::new().stack_size(STACK_BYTES);
        let deep = deep.spawn_scoped(scope, || judge(top, clock, files));
        deep.context("cannot start a thread")?
            .join()
            .unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

fn judge(top: Option<&str>, clock: Option<&str>, files: &Files) -> Result<Design> {
    let sources: Vec<_> = files.iter().map(|(file, text)| Source::new(file, text)).collect();
    let sources: Vec<_> = sources.iter().collect();
    let mut defined = BTreeMap::new();
    for source in &sources {
        for (name, _) in &source.modules {
            if let Some(other) = defined.insert(*name, source.file) {
                return Err(refused!("both {other} and {} define the module {name}", source.file));
            }
        }
    }
    let slang::Elaborated { tree, mut faults } = slang::elaborate(top, &sources)?;
    let tops = tree.iter().flat_map(|tree| Node(tree).list("members"));
    let members = tops.flat_map(|top| top.at("body").list("members"));
    let ports: Vec<_> = members.filter(|member| member.kind() == "Port").map(Node::name).collect();
    let usual = Interface::names_for(Role::Clock)?.into_iter().find(|name| ports.contains(name));
    let clock = clock.or(usual).unwrap_or(hierarchy::CLOCK);

    let mut modules = None;
    if let Some(tree) = &tree {
        let hierarchy = Hierarchy::follow(Node(tree), clock, &sources)?;
        faults.extend(hierarchy.faults);
        modules = Some(hierarchy.modules);
    }
    let is_used = |name: &str| modules.as_ref().is_none_or(|modules| modules.contains_key(name));
    faults.extend(sources.iter().flat_map(|source| text::faults(source, is_used)));
    faults.sort();
    faults.dedup();

    // A job's script names the files that it reads.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
    let mut used = modules.iter().flat_map(Modules::values).map(|(file, _)| file);
    if let Some(file) = used.find(|file| file.starts_with('-') || !file.chars().all(is_plain)) {
        return Err(refused!(
            "{file}: a file's name may have only letters, digits, '_', '.' and '-'"
        ));
    }
    Ok(Design { modules, clock: clock.into(), faults, simulated: OnceLock::new() })
}
