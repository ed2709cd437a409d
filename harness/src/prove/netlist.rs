//! The Verilog under proof: its hierarchy, and a check that it cannot tamper with the proof.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use super::library::without_comments;
use crate::verilog::{self, Module};
use crate::{Result, failed, refused};

pub struct Netlist<'a> {
    files: &'a BTreeMap<String, String>,
    /// Each module, with the file that defines it.
    modules: BTreeMap<String, (&'a str, Module)>,
}

/// The part of a hierarchy that one job reads.
pub struct Cut<'a> {
    pub files: BTreeMap<String, String>,
    /// The modules at which the descent stopped.
    pub boundary: Vec<&'a Module>,
}

impl<'a> Netlist<'a> {
    pub fn read(files: &'a BTreeMap<String, String>) -> Result<Self> {
        let mut modules = BTreeMap::new();
        for (file, text) in files {
            for module in verilog::modules(text).map_err(|error| error.within(file))? {
                let name = module.name.clone();
                if let Some((other, _)) = modules.insert(name.clone(), (file.as_str(), module)) {
                    return Err(refused!("both {other} and {file} define the module {name}"));
                }
            }
        }
        Ok(Self { files, modules })
    }

    pub fn modules(&self) -> impl Iterator<Item = &Module> {
        self.modules.values().map(|(_, module)| module)
    }

    pub fn module(&self, name: &str) -> Result<&Module> {
        let found = self.modules.get(name).map(|(_, module)| module);
        found.ok_or_else(|| refused!("no *.v file defines the module {name}"))
    }

    /// The hierarchy under `top`, down to the modules for which `stop` holds.
    pub fn cut(&self, top: &str, stop: impl Fn(&str) -> bool) -> Result<Cut<'_>> {
        let mut cut = Cut { files: BTreeMap::new(), boundary: Vec::new() };
        let (mut unread, mut seen) = (vec![top], BTreeSet::new());
        while let Some(name) = unread.pop() {
            let module = self.module(name)?;
            if !seen.insert(name) {
            } else if name != top && stop(name) {
                cut.boundary.push(module);
            } else {
                let file = self.modules[name].0;
                self.vet(file).map_err(|error| error.within(file))?;
                cut.files.insert(file.to_owned(), self.files[file].clone());
                unread.extend(module.instances.iter().map(|instance| instance.module.as_str()));
            }
        }
        cut.boundary.sort_by_key(|module| &module.name);
        Ok(cut)
    }

    /// Rejects what could constrain the proof's inputs, reach into its checkers, or read
    /// differently in synthesis.
    fn vet(&self, file: &str) -> Result<()> {
        static FORBIDDEN: LazyLock<Regex> = LazyLock::new(|| {
            let words = "assume|restrict|bind|defparam|force|package|interface|checker|negedge";
            let pattern = format!(
                r"(?-u:\b)(?:{words})(?-u:\b)|`[a-zA-Z_]+|\\[!-~]+|[a-zA-Z0-9_\]]\s*\.\s*[a-zA-Z_]+"
            );
            Regex::new(&pattern).expect("a constant pattern")
        });
        if !file.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
            || file.starts_with('-')
        {
            return Err(refused!("a file's name may have only letters, digits, '_', '.' and '-'"));
        }
        let (text, code) = (&self.files[file], without_comments(&self.files[file]));
        let found = FORBIDDEN.find_iter(&code).map(|found| found.as_str());
        let mut found = found.filter(|word| !["`timescale", "`default_nettype"].contains(word));
        let pragma = ["translate_off", "synthesis_off", "parallel_case", "full_case"]
            .into_iter()
            .find(|word| text.contains(word));
        if let Some(word) = found.next().or(pragma) {
            return Err(failed!("Verilog under proof may not use {word:?}"));
        }
        let mut defined = self.modules.iter().filter(|(_, (other, _))| *other == file);
        match defined.find(|(name, _)| !name.starts_with("bluedael_")) {
            Some((name, _)) => {
                Err(failed!("the name of the module {name} must start with bluedael_"))
            }
            None => Ok(()),
        }
    }
}
