//! The formal sources under `formal/`: which file defines what, and the units' contracts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::facts;
use crate::catalogue::Parameter;
use crate::release::Edition;
use crate::{Context, Result, failed, refused};

/// What a unit must equal: an entry of `formal/units/*.toml`, under the name that the unit's
/// module has after its core's prefix.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contract {
    /// A module of `formal/units`, connected to the unit's ports by name.
    pub model: String,
    #[serde(default)]
    pub parameters: BTreeMap<String, Parameter>,
    /// The registers on a path through the unit.
    #[serde(default)]
    pub levels: usize,
    /// Proves an XOR network by the bit walk.
    #[serde(default)]
    pub walk: bool,
}

pub struct Library {
    pub contracts: BTreeMap<String, Contract>,
    /// Each source and table, by its path in `formal/`.
    pub texts: BTreeMap<String, String>,
    /// The code of each source without its comments, by its path in `formal/`.
    code: BTreeMap<String, String>,
    /// The path that defines each module and package, and each macro of `lib/`.
    definitions: BTreeMap<String, String>,
}

/// Verilog with its comments blanked.
pub fn without_comments(text: &str) -> String {
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"("(?:\\.|[^"\\])*"|\\[!-~]+)|//[^\r\n]*|/\*(?s:.*?)\*/"#)
            .expect("a constant pattern")
    });
    COMMENT.replace_all(text, "$1 ").into()
}

pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The words that follow one of `keywords`.
fn declared<'a>(code: &'a str, keywords: &[&str]) -> Vec<&'a str> {
    let pairs = words(code).zip(words(code).skip(1));
    pairs.filter(|(word, _)| keywords.contains(word)).map(|(_, name)| name).collect()
}

impl Library {
    /// The files of `edition`, except that those which say what is secret inside a core, and which
    /// of its modules are units, come from `insides`.
    pub fn load(edition: Edition, insides: Edition) -> Result<Self> {
        let describes_insides = |path: &String| {
            path.starts_with("formal/secrets/")
                || path == "formal/public.toml"
                || path.starts_with("formal/units/") && path.ends_with(".toml")
        };
        let own = edition.list("formal")?.into_iter().filter(|path| !describes_insides(path));
        let borrowed = insides.list("formal")?.into_iter().filter(describes_insides);
        let assets = own.map(|path| (edition, path)).chain(borrowed.map(|path| (insides, path)));

        let mut library = Self {
            contracts: BTreeMap::new(),
            texts: BTreeMap::new(),
            code: BTreeMap::new(),
            definitions: BTreeMap::new(),
        };
        for (edition, asset) in assets {
            let (path, text) = (&asset["formal/".len()..], edition.text(&asset)?);
            if path.starts_with("units/") && path.ends_with(".toml") {
                let contracts: BTreeMap<String, Contract> =
                    toml::from_str(&text).context(&asset)?;
                for (unit, contract) in contracts {
                    if library.contracts.insert(unit.clone(), contract).is_some() {
                        return Err(refused!("{asset}: the unit {unit} has two contracts"));
                    }
                }
            } else if path.ends_with(".sv") {
                let code = without_comments(&text);
                let mut names = declared(&code, &["module", "package"]);
                if path.starts_with("lib/") {
                    names.extend(declared(&code, &["define"]));
                }
                for name in names {
                    if let Some(other) = library.definitions.insert(name.into(), path.into()) {
                        return Err(refused!("{asset}: {name} is also defined in {other}"));
                    }
                }
                library.code.insert(path.to_owned(), code);
            }
            library.texts.insert(path.to_owned(), text);
        }
        Ok(library)
    }

    /// The code of the file that defines a module.
    pub fn code_of(&self, module: &str) -> Option<&str> {
        self.definitions.get(module).map(|path| self.code[path].as_str())
    }

    /// Whether a module has a parameter or a port of this name.
    pub fn takes(&self, module: &str, name: &str) -> bool {
        let after_name =
            self.code_of(module).and_then(|code| code.split_once(&format!("module {module} ")));
        let header = after_name.and_then(|(_, rest)| rest.split(';').next());
        header.is_some_and(|header| words(header).any(|word| word == name))
    }

    /// The sources that a top module needs, packages and macros first. Only the library's own
    /// helpers and the checkers, which state the input protocols, may assume anything.
    pub fn sources_for(&self, top: &str) -> Result<Vec<String>> {
        let mut paths = BTreeSet::new();
        let mut unread = vec![top];
        let own = declared(top, &["module"]);
        while let Some(code) = unread.pop() {
            let used = words(code).filter(|word| !own.contains(word));
            for path in used.filter_map(|word| self.definitions.get(word)) {
                if paths.insert(path.clone()) {
                    unread.push(&self.code[path]);
                }
            }
        }
        for path in &paths {
            let uses = |word| words(&self.code[path]).any(|other| other == word);
            let within = |folders: &[&str]| folders.iter().any(|folder| path.starts_with(folder));
            if uses("assume") && !within(&["lib/", "checkers/", "units/engine_model"])
                || uses("lemma") && !within(&["lib/", "lemmas/"])
            {
                return Err(failed!("formal/{path} assumes something that nothing proves"));
            }
        }
        self.vet_glue(&paths)?;
        let mut paths: Vec<_> = paths.into_iter().collect();
        let has = |path: &String, kind| !declared(&self.code[path], &[kind]).is_empty();
        paths.sort_by_key(|path| has(path, "module") && !has(path, "package"));
        Ok(paths)
    }

    /// The glue of a release that did not mark its facts is trusted as that release's own.
    fn vet_glue(&self, paths: &BTreeSet<String>) -> Result<()> {
        let file_of_module = |name: &str| {
            let path = self.definitions.get(name)?;
            declared(&self.code[path], &["module"]).contains(&name).then_some(path.as_str())
        };
        let marks_facts = self.code.contains_key(facts::MARKS);
        for path in paths.iter().filter(|path| marks_facts && path.starts_with("glue/")) {
            let vetted = facts::vet_glue(&self.texts[path], file_of_module);
            vetted.map_err(|error| error.within(format!("formal/{path}")))?;
        }
        Ok(())
    }

    /// The names of the properties that the checkers under `top` state. A file may be among the
    /// sources just for a package.
    pub fn properties(&self, top: &str, sources: &[String]) -> Vec<String> {
        let is_used = |path: &String| {
            let modules = declared(&self.code[path], &["module"]);
            let others = sources.iter().filter(|other| *other != path);
            let mut code = others.map(|other| self.code[other].as_str()).chain([top]);
            code.any(|code| words(code).any(|word| modules.contains(&word)))
        };
        let checkers = sources.iter().filter(|path| path.starts_with("checkers/") && is_used(path));
        let names = checkers.flat_map(|path| declared(&self.code[path], &["claim"]));
        names.map(str::to_owned).collect()
    }

    /// Fails if a property has no witness of its name among `sources`.
    pub fn require_witnesses(&self, properties: &[String], sources: &[String]) -> Result<()> {
        let witnessed: Vec<_> =
            sources.iter().flat_map(|path| declared(&self.code[path], &["witness"])).collect();
        match properties.iter().find(|name| !witnessed.contains(&name.as_str())) {
            Some(name) => Err(failed!("the property {name} has no witness in formal/witness")),
            None => Ok(()),
        }
    }
}
