//! Looks for programs in folders, as a shell does.

use std::env;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, PathBuf};

pub fn user_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

pub fn search(folders: Vec<PathBuf>, name: &str) -> Option<PathBuf> {
    let runs = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    folders.into_iter().map(|folder| folder.join(name)).find(runs)
}

pub fn on_path(name: &str) -> Option<PathBuf> {
    search(user_path(), name).and_then(|found| path::absolute(found).ok())
}
