//! Makes one folder of `rtl/`, and tells whether the committed one is current.

use std::collections::BTreeMap;
use std::fs;

use super::{Design, Packages, RECORD, Target, compile, rename, snake_case, tidy};
use crate::catalogue::Bridge;
use crate::{Context, Result, assets, cache, failed, verilog};

/// That of a core, of a bridge or of the library of units.
#[derive(Clone, Copy)]
pub(crate) struct Folder {
    pub name: &'static str,
    /// Has the top module. The library of units has none.
    package: Option<&'static str>,
}

impl From<Design> for Folder {
    fn from(design: Design) -> Self {
        let package = match design {
            Design::Core(core) => Some(core.bsv.as_str()),
            Design::Units => None,
        };
        Self { name: design.name(), package }
    }
}

impl From<&'static Bridge> for Folder {
    fn from(bridge: &'static Bridge) -> Self {
        Self { name: bridge.name(), package: Some(&bridge.bsv) }
    }
}

impl Folder {
    pub fn all() -> Result<Vec<Self>> {
        let bridges = Bridge::all()?.iter().map(Self::from);
        Ok(Design::all()?.into_iter().map(Self::from).chain(bridges).collect())
    }

    pub fn find(name: &str) -> Result<Self> {
        match Bridge::named(name)? {
            Some(bridge) => Ok(bridge.into()),
            None => Design::find(name).map(Self::from),
        }
    }

    fn roots(self, packages: &Packages) -> Vec<&str> {
        self.package.map_or_else(|| packages.under("bsv/units/"), |package| vec![package])
    }

    /// Runs bsc, and returns the design's files by name, [`RECORD`] among them.
    pub fn generate(self, packages: &Packages) -> Result<BTreeMap<String, String>> {
        let mut available = BTreeMap::new();
        for folder in compile(packages, &self.roots(packages), Target::Verilog)? {
            for entry in fs::read_dir(&folder).cannot("list", &folder)? {
                let path = entry.cannot("list", &folder)?.path();
                if let Some(module) = module_of(&path.display().to_string()) {
                    let text = fs::read_to_string(&path).cannot("read", &path)?;
                    available.insert(module.to_owned(), tidy::tidy(&text));
                }
            }
        }
        let top = self.package.map(|package| format!("mk{package}"));
        let mut wanted: Vec<_> =
            top.clone().map_or_else(|| available.keys().cloned().collect(), |top| vec![top]);
        for path in self.written_by_hand(packages)? {
            available.extend(module_of(&path).map(str::to_owned).zip(Some(assets::text(&path)?)));
        }

        let prefix = format!("bluedael_{}", self.name);
        let mut names = BTreeMap::new();
        while let Some(module) = wanted.pop() {
            let text = available.get(&module).ok_or_else(|| {
                failed!("{} needs the module {module}, which is not one of ours", self.name)
            })?;
            let is_top = top.as_ref() == Some(&module);
            let name =
                if is_top { prefix.clone() } else { format!("{prefix}_{}", snake_case(&module)) };
            if names.insert(module, name).is_none() {
                let instances =
                    verilog::modules(text)?.into_iter().flat_map(|found| found.instances);
                wanted.extend(instances.map(|instance| instance.module));
            }
        }
        let renamed = |(module, name): (&String, &String)| {
            (format!("{name}.v"), rename(&available[module], |word| names.get(word).cloned()))
        };
        let mut files: BTreeMap<_, _> = names.iter().map(renamed).collect();
        files.insert(RECORD.to_owned(), self.record(packages, &files)?);
        Ok(files)
    }

    /// The committed files by name, [`RECORD`] among them.
    pub fn committed(self) -> Result<BTreeMap<String, String>> {
        let folder = format!("rtl/{}/", self.name);
        let read = |path: String| Ok((path[folder.len()..].to_owned(), assets::text(&path)?));
        assets::list(&folder)?.into_iter().map(read).collect()
    }

    /// Whether the committed Verilog came from today's sources, and is unedited. Needs no bsc.
    pub fn is_current(self, packages: &Packages) -> Result<bool> {
        let mut files = self.committed()?;
        let recorded = files.remove(RECORD);
        Ok(recorded == Some(self.record(packages, &files)?))
    }

    /// The text of each file in `bsv/` that the design is made from, by its path.
    pub fn sources(self, packages: &Packages) -> Result<BTreeMap<String, String>> {
        let mut sources = BTreeMap::new();
        for path in self.written_by_hand(packages)? {
            sources.insert(path.clone(), assets::text(&path)?);
        }
        for name in packages.closure(&self.roots(packages))? {
            let package = packages.get(name)?;
            sources.insert(package.path.clone(), package.text.clone());
        }
        Ok(sources)
    }

    /// The Verilog files in `bsv/` that the design's packages name.
    fn written_by_hand(self, packages: &Packages) -> Result<Vec<String>> {
        let used = packages.closure(&self.roots(packages))?;
        let texts = used.iter().map(|name| packages.get(name)).collect::<Result<Vec<_>>>()?;
        let named = |module: &str| texts.iter().any(|package| package.text.contains(module));
        Ok(assets::list("bsv")?
            .into_iter()
            .filter(|path| module_of(path).is_some_and(named))
            .collect())
    }

    /// In the format of `sha256sum`, with paths from the project's root.
    fn record(self, packages: &Packages, verilog: &BTreeMap<String, String>) -> Result<String> {
        let mut record = String::new();
        for (path, text) in self.sources(packages)? {
            record += &format!("{}  {path}\n", cache::sha256(text));
        }
        for (file, text) in verilog {
            record += &format!("{}  rtl/{}/{file}\n", cache::sha256(text), self.name);
        }
        Ok(record)
    }
}

/// A Verilog file is named after its one module.
fn module_of(path: &str) -> Option<&str> {
    path.rsplit('/').next()?.strip_suffix(".v")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing;

    #[test]
    fn the_verilog_of_each_bridge_is_what_its_bluespec_gives() -> Result<()> {
        let packages = Packages::of_project()?;
        for folder in Bridge::all()?.iter().map(Folder::from) {
            assert!(folder.is_current(&packages)?, "{}: run `make rtl`", folder.name);
            if testing::have("bsc") {
                assert_eq!(folder.generate(&packages)?, folder.committed()?);
            }
        }
        Ok(())
    }
}
