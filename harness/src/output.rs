//! Writes results: to standard output, and to files that appear whole or not at all.

use std::fmt::Display;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tempfile::{Builder, TempDir, TempPath};

use crate::cleanup::{self, Guard};
use crate::paths::{self, parent};
use crate::{Context, Result, progress};

const PREFIX: &str = ".bluedael-";

/// Prints a line on standard output. Unlike `println!`, it survives a closed pipe.
pub fn line(text: impl Display) -> Result<()> {
    match progress::suspend(|| writeln!(io::stdout(), "{text}")) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}

pub fn json(report: &impl Serialize) -> Result<()> {
    line(serde_json::to_string_pretty(report).context("cannot write JSON")?)
}

/// Lays rows out in left-aligned columns.
pub fn table(rows: &[Vec<String>]) -> String {
    let width =
        |column| rows.iter().filter_map(|row| row.get(column)).map(String::len).max().unwrap_or(0);
    let lay_out = |row: &Vec<String>| {
        let cells =
            row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}  ", width(column)));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(lay_out).collect::<Vec<_>>().join("\n")
}

/// Replaces a file in one step, creating the folders above it.
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    let path = path.as_ref();
    fs::create_dir_all(parent(path)).cannot("create", parent(path))?;
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents.as_ref()).cannot("write", path)?;
    file.commit()
}

/// A file that takes its name on `commit`. Until then, an earlier file of that name is untouched,
/// and only this user can read the draft. What cannot be replaced is written directly: a device, a
/// pipe, or a file that the shell has opened.
pub struct AtomicFile {
    file: File,
    path: PathBuf,
    /// With the permissions that the finished file gets.
    draft: Option<(TempPath, Permissions, Guard)>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<Self> {
        let earlier = fs::metadata(path).ok();
        // Write through a symbolic link, and keep the permissions of a file that is replaced.
        let target = paths::resolved(path);
        let is_open = paths::is_descriptor(path);
        if is_open || target.is_symlink() || earlier.as_ref().is_some_and(|file| !file.is_file()) {
            let file = File::options().append(true).open(path).cannot("write", path)?;
            return Ok(Self { file, path: target, draft: None });
        }
        fs::metadata(parent(&target)).cannot("write", path)?;
        let create = |mode| {
            let mut builder = Builder::new();
            builder.prefix(PREFIX).permissions(Permissions::from_mode(mode));
            cleanup::temporary(|| builder.tempfile_in(parent(&target))).cannot("write", path)
        };
        let permissions = match earlier {
            Some(earlier) => earlier.permissions(),
            // An empty file shows what the umask and the folder's rules give a new one.
            None => create(0o666)?.0.as_file().metadata().cannot("write", path)?.permissions(),
        };
        let (draft, guard) = create(0o600)?;
        let (file, draft) = draft.into_parts();
        Ok(Self { file, path: target, draft: Some((draft, permissions, guard)) })
    }

    pub fn commit(self) -> Result<()> {
        let Some((draft, permissions, _guard)) = self.draft else { return Ok(()) };
        // Some file systems, such as FAT, have no permissions to set.
        let _ = self.file.set_permissions(permissions);
        draft.persist(&self.path).cannot("write", &self.path)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// A work folder that is removed when dropped, or on Ctrl-C. Rename it to keep it.
pub struct Scratch {
    folder: TempDir,
    _guard: Guard,
}

impl Scratch {
    /// In the system's temporary folder, for this user's eyes only.
    pub fn new() -> Result<Self> {
        Self::create(&std::env::temp_dir(), 0o700)
    }

    /// In the same folder as `path`, so that it can be renamed to it.
    pub fn beside(path: &Path) -> Result<Self> {
        Self::create(parent(path), 0o777)
    }

    fn create(within: &Path, mode: u32) -> Result<Self> {
        fs::create_dir_all(within).cannot("create", within)?;
        let create = || {
            Builder::new()
                .prefix(PREFIX)
                .permissions(Permissions::from_mode(mode))
                .tempdir_in(within)
        };
        let (folder, _guard) = cleanup::temporary(create).cannot("write in", within)?;
        Ok(Self { folder, _guard })
    }

    /// An absolute path.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
