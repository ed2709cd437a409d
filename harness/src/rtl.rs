//! A core's Verilog, held in memory so that what is checked is what is written.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

use crate::catalogue::{Bridge, Core};
use crate::verilog::{self, Module};
use crate::{Context, Result, assets, cache, elaborate, output, refused};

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
        Ok(Self { top: core.top(), files: shipped_files(&core.name)? })
    }

    pub(crate) fn of_bridge(bridge: &Bridge) -> Result<Self> {
        Ok(Self { top: bridge.top(), files: shipped_files(bridge.name())? })
    }

    /// Every `*.v` file of a folder, which must define the core's top module. A byte-order mark is
    /// dropped, and a byte that is not UTF-8, which only a comment can hold, becomes U+FFFD.
    pub fn from_folder(core: &Core, folder: &Path) -> Result<Self> {
        Self::read(core.top(), folder)
    }

    /// Likewise, for any top module.
    pub(crate) fn read(top: String, folder: &Path) -> Result<Self> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(folder).cannot("read", folder)? {
            let entry = entry.cannot("read", folder)?;
            let (name, path) = (entry.file_name().display().to_string(), entry.path());
            if name.ends_with(".v") && !name.starts_with('.') {
                let bytes = fs::read(&path).cannot("read", &path)?;
                files.insert(name, text_of(&bytes));
            }
        }
        let rtl = Self { top, files };
        rtl.require_top().map_err(|error| error.within(folder.display()))?;
        Ok(rtl)
    }

    /// Whether a folder has a core's top module, in any of its files.
    pub(crate) fn is_in(core: &Core, folder: &Path) -> bool {
        Self::from_folder(core, folder).is_ok()
    }

    /// Writes the files into a folder, and returns their paths.
    pub fn write(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let write =
            |(name, text)| output::write(folder.join(name), text).map(|()| folder.join(name));
        self.files.iter().map(write).collect()
    }

    /// The modules of the design. Verilog that is not as shipped is elaborated, which needs Yosys.
    pub fn modules(&self) -> Result<Vec<Module>> {
        if !self.is_shipped() {
            let modules = elaborate::modules(Some(&self.top), &self.files)?;
            return Ok(modules.into_values().map(|(_, module)| module).collect());
        }
        let mut modules = Vec::new();
        for (name, text) in &self.files {
            modules.extend(verilog::modules(text).map_err(|error| error.within(name))?);
        }
        Ok(modules)
    }

    pub fn top_module(&self) -> Result<Module> {
        self.require_top()?;
        // A shipped module is in the file of its name, which spares reading the others.
        let modules = match self.files.get(&format!("{}.v", self.top)) {
            Some(text) if self.is_shipped() => verilog::modules(text)?,
            _ => self.modules()?,
        };
        let top = modules.into_iter().find(|module| module.name == self.top);
        top.ok_or_else(|| refused!("{} does not elaborate as a module", self.top))
    }

    fn require_top(&self) -> Result<()> {
        match elaborate::defines(&self.files, &self.top) {
            true => Ok(()),
            false => Err(refused!("no *.v file defines the module {}", self.top)),
        }
    }

    /// Whether these are the bytes of a folder of `rtl/`, which bsc wrote in a form that needs no tool.
    fn is_shipped(&self) -> bool {
        let name = self.top.strip_prefix("bluedael_");
        name.and_then(|name| shipped_files(name).ok()).is_some_and(|files| files == self.files)
    }

    /// Changes whenever any name or byte does.
    pub fn cache_key(&self) -> String {
        cache::key(self.files.iter().flat_map(|(name, text)| [name, text]).chain([&self.top]))
    }
}

pub(crate) fn text_of(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.into_owned()
}

fn shipped_files(core: &str) -> Result<BTreeMap<String, String>> {
    let folder = format!("rtl/{core}/");
    let mut files = BTreeMap::new();
    for path in assets::list(&folder)?.iter().filter(|path| path.ends_with(".v")) {
        files.insert(path[folder.len()..].to_owned(), assets::text(path)?);
    }
    if files.is_empty() {
        return Err(refused!("{folder} holds no Verilog"));
    }
    Ok(files)
}
