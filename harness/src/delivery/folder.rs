//! Puts a delivery in place whole or not at all, and never over anything else.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use super::{Files, Manifest};
use crate::output::Scratch;
use crate::{Context, Result, cleanup, refused};

pub struct Destination(PathBuf);

impl Destination {
    /// Refuses at once a path that could not be written, or whose contents would be lost.
    pub fn claim(path: &Path) -> Result<Self> {
        let path = path.canonicalize().or_else(|_| path::absolute(path)).cannot("use", path)?;
        let destination = Self(path.components().collect());
        destination.check_replaceable()?;
        Scratch::beside(&destination.0)?;
        Ok(destination)
    }

    fn check_replaceable(&self) -> Result<()> {
        let path = &self.0;
        if fs::symlink_metadata(path).is_err() {
            return Ok(());
        }
        if !path.is_dir() {
            return Err(refused!("{} exists and is not a folder", path.display()));
        }
        if fs::read_dir(path).cannot("read", path)?.next().is_none() {
            return Ok(());
        }
        let manifest =
            Manifest::read(path).map_err(|error| refused!("{error}; it is left alone"))?;
        match list(path)?.iter().find(|file| !manifest.lists(file)) {
            Some(file) => Err(refused!(
                "{} holds {file}, which is not part of its delivery and would be lost: move it first",
                path.display()
            )),
            None => Ok(()),
        }
    }

    pub fn replace(&self, files: &Files) -> Result<()> {
        let stage = Scratch::beside(&self.0)?;
        let (new, old) = (stage.path().join("new"), stage.path().join("old"));
        for (name, bytes) in files {
            write_durably(&new.join(name), bytes).cannot("write", self.0.join(name))?;
        }
        self.check_replaceable()?;
        let swap = || {
            if self.0.exists() {
                fs::rename(&self.0, &old)?;
            }
            fs::rename(&new, &self.0).inspect_err(|_| drop(fs::rename(&old, &self.0)))
        };
        cleanup::uninterrupted(swap).cannot("replace", &self.0)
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
        let destination = Destination::claim(&parent.path().join("ip/"))?;
        let clashing = Files::from([("a".into(), vec![1]), ("a/b".into(), vec![2])]);
        assert!(destination.replace(&clashing).is_err());
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
        Ok(())
    }

    #[test]
    fn files_that_appear_during_the_work_are_kept() -> Result<()> {
        let parent = Scratch::new()?;
        let destination = Destination::claim(&parent.path().join("ip"))?;
        output::write(parent.path().join("ip/notes.txt"), "mine")?;
        assert!(destination.replace(&Files::from([("a".into(), vec![1])])).is_err());
        assert_eq!(list(parent.path())?, ["ip/notes.txt"]);
        Ok(())
    }
}
