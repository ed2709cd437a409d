//! Puts a delivery in place whole or not at all, and never over anything else.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use super::{Files, Manifest, bridges, contents};
use crate::output::Scratch;
use crate::rtl::{self, Rtl};
use crate::{Context, Result, cleanup, paths, refused};

pub struct Destination<'a> {
    path: PathBuf,
    /// What is about to be delivered, if that is known.
    rtl: Option<&'a Rtl>,
}

/// What file managers and editors leave in a folder. It stays there when a delivery is replaced.
fn is_litter(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    [".ds_store", "thumbs.db", "desktop.ini", ".directory"].contains(&name.as_str())
        || ["._", ".#", "#"].iter().any(|start| name.starts_with(start))
        || ["~", ".swp", ".swo", ".bak", ".orig"].iter().any(|end| name.ends_with(end))
}

impl<'a> Destination<'a> {
    /// Refuses at once a path that could not be written, or whose contents would be lost.
    pub fn claim(path: &Path, rtl: Option<&'a Rtl>) -> Result<Self> {
        if paths::is_dash(path) {
            return Err(refused!("a delivery is a folder, so it cannot go to standard output"));
        }
        let path = path.canonicalize().or_else(|_| path::absolute(path)).cannot("use", path)?;
        let destination = Self { path: path.components().collect(), rtl };
        destination.check_replaceable()?;
        Scratch::beside(&destination.path)?;
        Ok(destination)
    }

    /// Returns the litter.
    fn check_replaceable(&self) -> Result<Vec<String>> {
        let path = &self.path;
        if fs::symlink_metadata(path).is_err() {
            return Ok(Vec::new());
        }
        if !path.is_dir() {
            return Err(refused!("{} exists and is not a folder", path.display()));
        }
        let (litter, others): (Vec<_>, Vec<_>) =
            list(path)?.into_iter().partition(|file| is_litter(file));
        if others.is_empty() {
            return Ok(litter);
        }
        let manifest =
            Manifest::read(path).map_err(|error| refused!("{error}; it is left alone"))?;
        for file in &others {
            let why = if !manifest.lists(file) {
                "is not part of its delivery"
            } else if self.has_edits(file, &manifest)? {
                "has been edited"
            } else {
                continue;
            };
            let path = path.display();
            return Err(refused!(
                "{path} holds {file}, which {why} and would be lost: move it first"
            ));
        }
        Ok(litter)
    }

    /// Whether a file is Verilog that is neither what was delivered nor what is about to be.
    fn has_edits(&self, file: &str, manifest: &Manifest) -> Result<bool> {
        let Some(("rtl" | bridges::FOLDER, name)) = file.split_once('/') else { return Ok(false) };
        if contents::read_listed(&self.path, file, &manifest.files[file])?.is_ok() {
            return Ok(false);
        }
        let path = self.path.join(file);
        let text = rtl::text_of(&fs::read(&path).cannot("read", &path)?);
        Ok(self.rtl.and_then(|rtl| rtl.files.get(name)) != Some(&text))
    }

    pub fn replace(&self, files: &Files) -> Result<()> {
        let stage = Scratch::beside(&self.path)?;
        let (new, old) = (stage.path().join("new"), stage.path().join("old"));
        for (name, bytes) in files {
            write_durably(&new.join(name), bytes).cannot("write", self.path.join(name))?;
        }
        for name in self.check_replaceable()? {
            let kept = new.join(&name);
            fs::create_dir_all(paths::parent(&kept))
                .and_then(|()| fs::hard_link(self.path.join(&name), &kept))
                .cannot("keep", self.path.join(&name))?;
        }
        let swap = || {
            if self.path.exists() {
                fs::rename(&self.path, &old)?;
            }
            fs::rename(&new, &self.path).inspect_err(|_| drop(fs::rename(&old, &self.path)))
        };
        cleanup::uninterrupted(swap).cannot("replace", &self.path)
    }
}

/// Some file systems report a full disk only when a file is synced.
fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.sync_data()
}

/// The sorted paths, from `folder`, of everything under it but folders. Links are not followed.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let (mut files, mut prefixes) = (Vec::new(), vec![String::new()]);
    while let Some(prefix) = prefixes.pop() {
        let inner = folder.join(&prefix);
        for entry in fs::read_dir(&inner).cannot("read", &inner)? {
            let entry = entry.cannot("read", &inner)?;
            let path = format!("{prefix}{}", entry.file_name().display());
            match entry.file_type().cannot("read", entry.path())?.is_dir() {
                true => prefixes.push(path + "/"),
                false => files.push(path),
            }
        }
    }
    files.sort();
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output;

    #[test]
    fn a_write_that_fails_midway_leaves_nothing_behind() -> Result<()> {
        let parent = Scratch::new()?;
        let destination = Destination::claim(&parent.path().join("ip/"), None)?;
        let clashing = Files::from([("a".into(), vec![1]), ("a/b".into(), vec![2])]);
        assert!(destination.replace(&clashing).is_err());
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
        Ok(())
    }

    #[test]
    fn files_that_appear_during_the_work_are_kept() -> Result<()> {
        let parent = Scratch::new()?;
        let destination = Destination::claim(&parent.path().join("ip"), None)?;
        output::write(parent.path().join("ip/notes.txt"), "mine")?;
        assert!(destination.replace(&Files::from([("a".into(), vec![1])])).is_err());
        assert_eq!(list(parent.path())?, ["ip/notes.txt"]);
        Ok(())
    }
}
