//! The user's cache folder. Entries are built once, under a lock, so commands can run side by side.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, io, path};

use sha2::{Digest, Sha256};

use crate::{Context, Result, refused};

/// Written last, so an entry without it was interrupted. It holds the entry's seal, if it has one.
const COMPLETE: &str = ".complete";

/// `$BLUEDAEL_CACHE`, or `bluedael` in `$XDG_CACHE_HOME` or `~/.cache`.
pub fn folder() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let folder = variable("BLUEDAEL_CACHE")
        .or_else(|| Some(variable("XDG_CACHE_HOME")?.join("bluedael")))
        .or_else(|| Some(env::home_dir()?.join(".cache/bluedael")))
        .ok_or_else(|| refused!("there is no home folder: set BLUEDAEL_CACHE"))?;
    path::absolute(&folder).cannot("find", &folder)
}

/// The SHA-256 of some bytes, in hex.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// A short name for everything that an entry depends on.
pub fn key(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let digests: String = parts.into_iter().map(sha256).collect();
    sha256(digests)[..16].to_owned()
}

/// Waits for sole use of `name`, among threads and processes, until the file is dropped.
pub fn lock(name: &str) -> Result<File> {
    let locks = folder()?.join("locks");
    fs::create_dir_all(&locks).cannot("create", &locks)?;
    let path = locks.join(name.replace('/', "-"));
    let file = File::create(&path).cannot("create", &path)?;
    file.lock().cannot("lock", &path)?;
    Ok(file)
}

/// The entry called `name`, if it has been built.
pub fn existing(name: &str) -> Result<Option<PathBuf>> {
    let path = folder()?.join(name);
    Ok(path.join(COMPLETE).exists().then_some(path))
}

/// The folder called `name`, such as `verilator/<key>`. If it is not there yet, `build` fills it,
/// starting from an empty folder at its final path.
pub fn entry(name: &str, build: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    entry_with_seal(name, |_| Ok(String::new()), build)
}

/// As [`entry`], for a build that is run or loaded: one whose files have changed since, for instance
/// on a full disk, is built again.
pub(crate) fn sealed_entry(name: &str, build: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    entry_with_seal(name, digest, build)
}

fn entry_with_seal(
    name: &str,
    seal: fn(&Path) -> io::Result<String>,
    build: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let path = folder()?.join(name);
    let is_sound = || {
        let recorded = fs::read_to_string(path.join(COMPLETE));
        recorded.is_ok_and(|recorded| seal(&path).is_ok_and(|seal| seal == recorded))
    };
    if is_sound() {
        return Ok(path);
    }
    let _lock = lock(name)?;
    if is_sound() {
        return Ok(path);
    }
    if path.exists() {
        fs::remove_dir_all(&path).cannot("remove", &path)?;
    }
    fs::create_dir_all(&path).cannot("create", &path)?;
    build(&path).inspect_err(|_| drop(fs::remove_dir_all(&path)))?;
    seal(&path).and_then(|seal| fs::write(path.join(COMPLETE), seal)).cannot("write in", &path)?;
    Ok(path)
}

/// Changes with the name or the bytes of any file directly in `folder`, or with whether it can be run.
fn digest(folder: &Path) -> io::Result<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, file) = (entry.file_name(), entry.metadata()?);
        if file.is_file() && name != COMPLETE {
            let runs = file.permissions().mode() & 0o100 != 0;
            files.push(format!("{name:?} {runs} {}", sha256(fs::read(entry.path())?)));
        }
    }
    files.sort();
    Ok(key(files))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;
    use crate::{failed, parallel};

    #[test]
    fn rivals_build_an_entry_once_and_a_failed_build_is_forgotten() -> Result<()> {
        let name = format!("test-{}", std::process::id());
        assert!(entry(&name, |_| Err(failed!("no"))).is_err());
        assert_eq!(existing(&name)?, None);

        let builds = AtomicU32::new(0);
        let build = |path: &Path| {
            builds.fetch_add(1, Ordering::Relaxed);
            std::thread::sleep(std::time::Duration::from_millis(100));
            fs::write(path.join("made"), "").cannot("write in", path)
        };
        let seen =
            parallel::try_map(4, &[(); 4], |()| Ok(entry(&name, build)?.join("made").exists()))?;
        fs::remove_dir_all(folder()?.join(&name)).cannot("remove", &name)?;
        fs::remove_file(folder()?.join("locks").join(&name)).cannot("remove", &name)?;
        assert_eq!((seen, builds.into_inner()), (vec![true; 4], 1));
        Ok(())
    }

    #[test]
    fn a_sealed_entry_is_built_again_after_any_damage_and_only_then() -> Result<()> {
        let name = format!("test-sealed-{}", std::process::id());
        let builds = AtomicU32::new(0);
        let build = |path: &Path| {
            builds.fetch_add(1, Ordering::Relaxed);
            fs::write(path.join("made"), "whole").cannot("write in", path)
        };
        let made = sealed_entry(&name, build)?.join("made");
        let damages: [fn(&Path) -> io::Result<()>; 4] = [
            |path| fs::write(path, "who"),
            |path| fs::write(path, "whale"),
            |path| fs::remove_file(path),
            |path| fs::set_permissions(path, fs::Permissions::from_mode(0o700)),
        ];
        for (expected, damage) in (2..).zip(damages) {
            damage(&made).cannot("damage", &made)?;
            sealed_entry(&name, build)?;
            sealed_entry(&name, build)?;
            assert_eq!(fs::read(&made).cannot("read", &made)?, b"whole");
            assert_eq!(builds.load(Ordering::Relaxed), expected);
        }
        fs::remove_dir_all(folder()?.join(&name)).cannot("remove", &name)?;
        fs::remove_file(folder()?.join("locks").join(&name)).cannot("remove", &name)
    }
}
