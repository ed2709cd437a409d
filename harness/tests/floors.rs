//! The harness's modules stand on one another: none imports itself by way of others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The first word of each path that follows `prefix::`, whether alone or in braces.
fn names_after(prefix: &str, source: &str) -> Vec<String> {
    let token = Regex::new(r"\w+|[{},]").unwrap();
    let mut names = Vec::new();
    for start in Regex::new(&format!(r"\b{prefix}::")).unwrap().find_iter(source) {
        let (mut depth, mut is_first) = (0, true);
        for token in token.find_iter(&source[start.end()..]).map(|found| found.as_str()) {
            match token {
                "{" => depth += 1,
                "}" => depth -= 1,
                "," => is_first = depth == 1,
                name if std::mem::take(&mut is_first) => names.push(name.to_owned()),
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
    names
}

/// A file without its comments and its unit tests.
fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

fn imports() -> Imports {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("harness/src");
    let mut imports = Imports::new();
    for file in files(root.clone()).into_iter().filter(|file| !file.ends_with("tests.rs")) {
        let inner = file.strip_prefix(&root).unwrap().with_extension("");
        let module = inner.iter().next().unwrap().to_str().unwrap();
        let used = imports.entry(module.to_owned()).or_default();
        used.extend(names_after("crate", &code(&file)));
        if inner == Path::new(module) || inner == Path::new(module).join("mod") {
            used.extend(names_after("super", &code(&file)));
        }
    }
    // What `lib.rs` re-exports counts as the module that it comes from.
    let lib = code(&root.join("lib.rs"));
    let exports = |module: &String| {
        names_after(module, &lib).into_iter().map(|name| (name, module.clone())).collect::<Vec<_>>()
    };
    let homes: BTreeMap<_, _> = imports.keys().flat_map(exports).collect();
    for (module, used) in &mut imports {
        *used = used.iter().map(|name| homes.get(name).unwrap_or(name).clone()).collect();
        used.remove(module);
    }
    imports
}

/// Takes away each module that stands on no other, until none is left or the rest hold a circle.
fn circle(mut imports: Imports) -> Option<Vec<String>> {
    let next = |imports: &Imports, module: &String| {
        imports[module].iter().find(|used| imports.contains_key(*used)).cloned()
    };
    while let Some(floor) = imports.keys().find(|module| next(&imports, module).is_none()).cloned()
    {
        imports.remove(&floor);
    }
    let mut path = vec![imports.keys().next()?.clone()];
    loop {
        let module = next(&imports, path.last()?)?;
        if let Some(start) = path.iter().position(|seen| *seen == module) {
            return Some([&path[start..], &[module]].concat());
        }
        path.push(module);
    }
}

#[test]
fn no_module_imports_one_above_it() {
    let found = circle(imports()).map(|modules| modules.join(" imports "));
    assert_eq!(found, None);
}

#[test]
fn a_planted_circle_is_found() {
    let planted = "use crate::{Result, rtl::{Rtl, x}, sim};\nfn f() { crate::tools::find(a, b) }";
    assert_eq!(names_after("crate", planted), ["Result", "rtl", "sim", "tools"]);
    let mut imports = imports();
    imports.get_mut("error").unwrap().insert("assets".into());
    assert!(circle(imports).is_some());
}
