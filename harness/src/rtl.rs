//! A core's Verilog, held in memory so that what is checked is what is written.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::catalogue::Core;
use crate::verilog::{self, Module};
use crate::{Context, Result, assets, cache, output, refused};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rtl {
    /// The name of the top module.
    pub top: String,
    /// The text of each file, by its bare name.
    pub files: BTreeMap<String, String>,
}

impl Rtl {
    /// The Verilog that Bluedael ships for a core.
    pub fn shipped(core: &Core) -> Result<Self> {
        let folder = format!("rtl/{}/", core.name);
        let mut files = BTreeMap::new();
        for path in assets::list(&folder)?.iter().filter(|path| path.ends_with(".v")) {
            files.insert(path[folder.len()..].to_owned(), assets::text(path)?);
        }
        if files.is_empty() {
            return Err(refused!("{folder} holds no Verilog"));
        }
        Ok(Self { top: core.top(), files })
    }

    /// Every `*.v` file of a folder, which must define the core's top module.
    pub fn from_folder(core: &Core, folder: &Path) -> Result<Self> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(folder).cannot("read", folder)? {
            let entry = entry.cannot("read", folder)?;
            let (name, path) = (entry.file_name().display().to_string(), entry.path());
            if name.ends_with(".v") && !name.starts_with('.') {
                files.insert(name, fs::read_to_string(&path).cannot("read", &path)?);
            }
        }
        let rtl = Self { top: core.top(), files };
        rtl.top_module().map_err(|error| error.within(folder.display()))?;
        Ok(rtl)
    }

    /// Writes the files into a folder, and returns their paths.
    pub fn write(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let write =
            |(name, text)| output::write(folder.join(name), text).map(|()| folder.join(name));
        self.files.iter().map(write).collect()
    }

    pub fn modules(&self) -> Result<Vec<Module>> {
        let mut modules = Vec::new();
        for (name, text) in &self.files {
            modules.extend(verilog::modules(text).map_err(|error| error.within(name))?);
        }
        Ok(modules)
    }

    pub fn top_module(&self) -> Result<Module> {
        // A module is nearly always in the file of its name, which spares reading the others.
        let modules = match self.files.get(&format!("{}.v", self.top)) {
            Some(text) => verilog::modules(text)?,
            None => self.modules()?,
        };
        let top = modules.into_iter().find(|module| module.name == self.top);
        top.ok_or_else(|| refused!("no *.v file defines the module {}", self.top))
    }

    /// Changes whenever any name or byte does.
    pub fn cache_key(&self) -> String {
        cache::key(self.files.iter().flat_map(|(name, text)| [name, text]).chain([&self.top]))
    }
}
