//! The project's data files, by their paths from its root, such as `catalogue/round.toml`.
//!
//! A release build carries them inside. A dev build reads its checkout, so that editing hardware
//! needs no Rust build. Either reads `$BLUEDAEL_ROOT` instead when that is set.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::{Context, Result, output, refused};

static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// The checkout that assets come from, or `None` when they are the embedded ones.
pub fn root() -> Option<PathBuf> {
    match env::var_os("BLUEDAEL_ROOT").filter(|root| !root.is_empty()) {
        Some(root) => Some(std::path::absolute(&root).unwrap_or(root.into())),
        None => EMBEDDED.is_empty().then(|| env!("CARGO_MANIFEST_DIR").into()),
    }
}

/// The commit that the embedded assets came from, ending in `-dirty` if they had been edited.
pub fn source_commit() -> Option<&'static str> {
    option_env!("BLUEDAEL_COMMIT").filter(|_| root().is_none())
}

pub fn bytes(path: &str) -> Result<Vec<u8>> {
    match root() {
        Some(root) => fs::read(root.join(path)).cannot("read", root.join(path)),
        None => match EMBEDDED.iter().find(|(name, _)| *name == path) {
            Some((_, bytes)) => Ok(bytes.to_vec()),
            None => Err(refused!("this build of bluedael has no file {path}")),
        },
    }
}

pub fn text(path: &str) -> Result<String> {
    String::from_utf8(bytes(path)?).cannot("read", path)
}

/// The sorted paths of all files at any depth under `folder`; none if it does not exist.
pub fn list(folder: &str) -> Result<Vec<String>> {
    let folder = folder.trim_end_matches('/');
    let mut paths = Vec::new();
    match root() {
        Some(root) if root.join(folder).is_dir() => walk(&root, folder, &mut paths)?,
        Some(_) => {}
        None => {
            let names = EMBEDDED.iter().map(|(name, _)| name.to_string());
            paths.extend(names.filter(|name| Path::new(name).starts_with(folder)));
        }
    }
    paths.sort();
    Ok(paths)
}

fn walk(root: &Path, folder: &str, paths: &mut Vec<String>) -> Result<()> {
    for entry in fs::read_dir(root.join(folder)).cannot("list", folder)? {
        let entry = entry.cannot("list", folder)?;
        let path = format!("{folder}/{}", entry.file_name().display());
        if !entry.path().is_dir() {
            paths.push(path);
        } else if entry.file_name() != "__pycache__" {
            walk(root, &path, paths)?;
        }
    }
    Ok(())
}

/// Copies everything under `folder` into `destination`.
pub fn extract(folder: &str, destination: &Path) -> Result<()> {
    for path in list(folder)? {
        let inner = path[folder.len()..].trim_start_matches('/');
        output::write(destination.join(inner), bytes(&path)?)?;
    }
    Ok(())
}
