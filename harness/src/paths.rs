//! Tells which file a path stands for, so that no command writes over one that it also uses.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

use crate::{Result, refused};

/// How many symbolic links Linux follows in one path.
const MOST_LINKS: usize = 40;

/// Whether this is `-`, which stands for a standard stream.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The path, unless it is left out or `-`.
pub fn named(path: &Option<PathBuf>) -> Option<&Path> {
    path.as_deref().filter(|path| !is_dash(path))
}

/// The file to read for a path, which is standard input's for `-`.
pub fn source(path: &Path) -> &Path {
    if is_dash(path) { Role::standard_input().1 } else { path }
}

/// Whether this names a file that is already open, such as one that the shell appends to.
pub fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|name| path.starts_with(name))
}

pub fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The entries of a folder whose names have this extension; none if it cannot be listed.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// Where a path leads through every link, even if the file or the folders above it do not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = parent(&path).join(target);
    }
    fs::canonicalize(&path).unwrap_or_else(|_| match path.components().next_back() {
        // A trailing slash stays, because it says that this is no file.
        Some(Component::Normal(_)) if path.as_os_str().as_encoded_bytes().ends_with(b"/") => path,
        Some(Component::Normal(name)) => resolved(parent(&path)).join(name),
        Some(Component::ParentDir) => parent(&resolved(parent(&path))).to_owned(),
        _ => path,
    })
}

/// What a file is to a command, such as "the key file" or "--vcd", and its path.
#[derive(Clone, Copy)]
pub struct Role<'a>(pub &'a str, pub &'a Path);

#[derive(PartialEq)]
enum Identity {
    Inode(u64, u64),
    Future(PathBuf),
}

impl Role<'_> {
    pub fn standard_input() -> Self {
        Self("standard input", Path::new("/dev/stdin"))
    }

    pub fn standard_output() -> Self {
        Self("standard output", Path::new("/dev/stdout"))
    }

    fn identity(self) -> Identity {
        let target = resolved(self.1);
        match fs::metadata(self.1).or_else(|_| fs::metadata(&target)) {
            Ok(file) => Identity::Inode(file.dev(), file.ino()),
            Err(_) => Identity::Future(target),
        }
    }

    /// Whether the two are one file, pipe or device, by whatever names and links.
    pub fn is(self, other: Self) -> bool {
        self.identity() == other.identity()
    }
}

/// Refuses an output that is one of the inputs or another output, or that is named `-`. A terminal,
/// a pipe or a device has no contents to lose, and may be shared.
pub fn keep_apart<'a>(
    inputs: impl IntoIterator<Item = Role<'a>>,
    outputs: impl IntoIterator<Item = Role<'a>>,
) -> Result<()> {
    let mut used: Vec<_> = inputs.into_iter().map(|input| (input.identity(), input)).collect();
    for output @ Role(name, path) in outputs {
        if is_dash(path) {
            return Err(refused!("{name} cannot go to standard output: give it a name"));
        }
        let identity = output.identity();
        let has_contents = fs::metadata(path).map_or(true, |file| file.is_file());
        if let Some((_, other)) = used.iter().find(|(used, _)| has_contents && *used == identity) {
            let file = if is_descriptor(path) { other.1 } else { path };
            return Err(refused!(
                "{name} needs a file of its own: {} is also {}, and would be overwritten",
                if file.starts_with("/dev") { resolved(file) } else { file.into() }.display(),
                other.0
            ));
        }
        used.push((identity, output));
    }
    Ok(())
}
