//! The user's cache folder. Entries are built once, under a lock, so commands can run side by side.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, path};

use sha2::{Digest, Sha256};

use crate::{Context, Result, refused};

/// Written last, so an entry without it was interrupted.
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
    if let Some(path) = existing(name)? {
        return Ok(path);
    }
    let _lock = lock(name)?;
    if let Some(path) = existing(name)? {
        return Ok(path);
    }
    let path = folder()?.join(name);
    if path.exists() {
        fs::remove_dir_all(&path).cannot("remove", &path)?;
    }
    fs::create_dir_all(&path).cannot("create", &path)?;
    build(&path).inspect_err(|_| drop(fs::remove_dir_all(&path)))?;
    fs::write(path.join(COMPLETE), "").cannot("write in", &path)?;
    Ok(path)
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
}
