//! The hierarchy of the Verilog under proof, and the part of it that each job reads.

use std::collections::{BTreeMap, BTreeSet};

use crate::elaborate::{self, Modules};
use crate::verilog::{self, Module};
use crate::{Result, refused};

pub struct Netlist<'a> {
    files: &'a BTreeMap<String, String>,
    modules: Modules,
}

/// The part of a hierarchy that one job reads.
pub struct Cut<'a> {
    /// These may also define other modules, over which the job's own take precedence.
    pub files: BTreeMap<String, String>,
    /// The modules at which the descent stopped.
    pub boundary: Vec<&'a Module>,
}

impl<'a> Netlist<'a> {
    /// Elaborates every module. Whether the proofs model them is for [`elaborate::structure`] to say.
    pub fn read(files: &'a BTreeMap<String, String>) -> Result<Self> {
        Ok(Self { files, modules: elaborate::modules(None, files)? })
    }

    /// Elaborates only what `top` uses, if there is such a module.
    pub fn under(top: &str, files: &'a BTreeMap<String, String>) -> Result<Self> {
        match elaborate::defines(files, top) {
            true => Ok(Self { files, modules: elaborate::modules(Some(top), files)? }),
            false => Self::read(files),
        }
    }

    /// The modules as the first release read them, from which its scripts can be made again.
    pub fn outline(files: &'a BTreeMap<String, String>) -> Result<Self> {
        let mut modules = Modules::new();
        for (file, text) in files {
            for module in verilog::modules(text).map_err(|error| error.within(file))? {
                let name = module.name.clone();
                if let Some((other, _)) = modules.insert(name.clone(), (file.clone(), module)) {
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
                let file = &self.modules[name].0;
                cut.files.insert(file.clone(), self.files[file].clone());
                unread.extend(module.instances.iter().map(|instance| instance.module.as_str()));
            }
        }
        cut.boundary.sort_by_key(|module| &module.name);
        Ok(cut)
    }
}
