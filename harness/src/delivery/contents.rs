//! The files of a delivery's folder, each held to the hash that its manifest records.

use std::fs;
use std::path::Path;

use super::{Files, Manifest, bridges, folder};
use crate::catalogue::{Core, joined};
use crate::output::{self, Scratch};
use crate::rtl::Rtl;
use crate::{Context, Result, cache, failed};

/// How many faults an error names.
const MAX_NAMED: usize = 10;
/// No file of a delivery comes near this.
const MAX_FILE_MIB: u64 = 256;

/// What a tool would compile if it were given all of `rtl/`, or of `bridges/`.
const HDL_EXTENSIONS: [&str; 6] = ["v", "sv", "vh", "svh", "vhd", "vhdl"];

pub struct Contents {
    /// What the manifest lists, as it was delivered.
    pub files: Files,
    pub unlisted: Vec<String>,
}

/// The bytes for which `is_known` holds: these, or these before git or an editor changed their
/// line endings.
pub(crate) fn with_known_line_endings(
    bytes: Vec<u8>,
    is_known: impl Fn(&[u8]) -> bool,
) -> Option<Vec<u8>> {
    if is_known(&bytes) {
        return Some(bytes);
    }
    let text = String::from_utf8(bytes).ok()?.replace("\r\n", "\n");
    [text.replace('\n', "\r\n"), text].map(String::into_bytes).into_iter().find(|one| is_known(one))
}

/// A file of the folder as it was delivered, or else what is wrong with it.
pub fn read_listed(folder: &Path, name: &str, hash: &str) -> Result<Result<Vec<u8>, String>> {
    let path = folder.join(name);
    let file = fs::symlink_metadata(&path).cannot("read", &path)?;
    if !file.is_file() {
        return Ok(Err(format!("{name} is not a plain file")));
    } else if file.len() > MAX_FILE_MIB << 20 {
        return Ok(Err(format!("{name} is over the limit of {MAX_FILE_MIB} MiB")));
    }
    let has_hash = |bytes: &[u8]| cache::sha256(bytes).eq_ignore_ascii_case(hash);
    let delivered = with_known_line_endings(fs::read(&path).cannot("read", &path)?, has_hash);
    Ok(delivered.ok_or(format!("{name} does not have the SHA-256 that the manifest records")))
}

impl Contents {
    pub fn read(folder: &Path, manifest: &Manifest) -> Result<Self> {
        let present = folder::list(folder)?;
        let (mut files, mut faults) = (Files::new(), Vec::new());
        for (name, hash) in &manifest.files {
            if present.binary_search(name).is_err() {
                faults.push(format!("{name} is missing"));
                continue;
            }
            match read_listed(folder, name, hash)? {
                Ok(bytes) => drop(files.insert(name.clone(), bytes)),
                Err(fault) => faults.push(fault),
            }
        }
        let others = present.into_iter().filter(|name| !manifest.lists(name));
        let (strays, unlisted): (Vec<_>, _) = others.partition(|name| is_stray_source(name));
        faults.extend(strays.iter().map(|name| format!("{name} is not in the manifest")));
        none_of(faults).map(|()| Self { files, unlisted })
    }

    pub fn text(&self, path: &str) -> Result<&str> {
        let bytes = self.files.get(path).ok_or(failed!("the manifest does not list {path}"))?;
        str::from_utf8(bytes).map_err(|cause| failed!("cannot read {path}: {cause}"))
    }

    /// A private copy of the files under one of the delivery's folders.
    pub fn copy_of(&self, inner: &str) -> Result<Scratch> {
        let copy = Scratch::new()?;
        for (path, bytes) in &self.files {
            if let Ok(name) = Path::new(path).strip_prefix(inner) {
                output::write(copy.path().join(name), bytes)?;
            }
        }
        Ok(copy)
    }

    pub fn rtl(&self, core: &Core) -> Result<Rtl> {
        let copy = self.copy_of("rtl")?;
        let place = copy.path().display().to_string();
        Rtl::from_folder(core, copy.path())
            .map_err(|error| failed!("{}", error.to_string().replace(&place, "rtl")))
    }
}

fn is_stray_source(name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    ["rtl", bridges::FOLDER].iter().any(|folder| Path::new(name).starts_with(folder))
        && !name.contains("/.")
        && HDL_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn none_of(mut faults: Vec<String>) -> Result<()> {
    if faults.len() > MAX_NAMED {
        let more = faults.split_off(MAX_NAMED).len();
        faults.push(format!("and {more} more"));
    }
    if faults.is_empty() { Ok(()) } else { Err(failed!("{}", joined(&faults, "\n"))) }
}
