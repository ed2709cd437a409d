//! The Bluespec packages under `bsv/`, and what each imports.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::{Result, assets, refused};

#[derive(Clone)]
pub struct Package {
    pub path: String,
    pub text: String,
}

/// Packages by name. An import that is not among them is taken to be from bsc's library.
#[derive(Clone)]
pub struct Packages(BTreeMap<String, Package>);

impl Packages {
    pub fn of_project() -> Result<Self> {
        let mut packages = BTreeMap::new();
        for path in assets::list("bsv")? {
            let Some(name) = path.rsplit('/').next().and_then(|file| file.strip_suffix(".bsv"))
            else {
                continue;
            };
            let package = Package { text: assets::text(&path)?, path: path.clone() };
            if let Some(other) = packages.insert(name.to_owned(), package) {
                return Err(refused!("{path} and {} are the same package", other.path));
            }
        }
        Ok(Self(packages))
    }

    /// Adds a package from outside `bsv/`, such as a test bench, or replaces one.
    pub fn with(mut self, name: &str, text: impl Into<String>) -> Self {
        self.0.insert(name.to_owned(), Package { path: format!("{name}.bsv"), text: text.into() });
        self
    }

    pub fn get(&self, name: &str) -> Result<&Package> {
        self.0.get(name).ok_or_else(|| refused!("there is no Bluespec package {name}"))
    }

    /// The names of the packages whose paths start so.
    pub fn under(&self, folder: &str) -> Vec<&str> {
        let inside = self.0.iter().filter(|(_, package)| package.path.starts_with(folder));
        inside.map(|(name, _)| name.as_str()).collect()
    }

    /// `roots` and all that they import, each after its own imports.
    pub fn closure<'a>(&'a self, roots: &[&'a str]) -> Result<Vec<&'a str>> {
        let (mut seen, mut order) = (BTreeSet::new(), Vec::new());
        for root in roots {
            self.visit(root, &mut seen, &mut order)?;
        }
        Ok(order)
    }

    fn visit<'a>(
        &'a self,
        name: &'a str,
        seen: &mut BTreeSet<&'a str>,
        order: &mut Vec<&'a str>,
    ) -> Result<()> {
        static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?m)^\s*import\s+([A-Za-z0-9_]+)\s*::").expect("a constant pattern")
        });
        if seen.insert(name) {
            for (_, [import]) in IMPORT.captures_iter(&self.get(name)?.text).map(|c| c.extract()) {
                if self.0.contains_key(import) {
                    self.visit(import, seen, order)?;
                }
            }
            order.push(name);
        }
        Ok(())
    }
}
