//! A release's record: a gzipped tar file in `releases/`, which `SHA256SUMS` there lists in order.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};

use super::Insides;
use crate::catalogue::{Core, Parameter};
use crate::{Context, Result, assets, cache, failed, output, refused};

const FOLDER: &str = "releases";
const INDEX: &str = "releases/SHA256SUMS";
/// In each archive, beside the release's own files.
const SUMMARY: &str = "release.json";

#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    pub version: String,
    pub commit: String,
    /// Whether it planned its proofs from the Verilog's outline, and not from the elaborated design.
    #[serde(default)]
    pub outlined: bool,
    pub cores: Vec<Shipped>,
    /// Its formal sources and templates, by their paths from the project's root.
    #[serde(skip)]
    pub files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Shipped {
    #[serde(serialize_with = "with_proof_parameters")]
    pub entry: Core,
    /// The SHA-256 of each Verilog file, by its name.
    pub verilog: BTreeMap<String, String>,
    pub insides: Insides,
    /// The SHA-256 of each file that a delivery takes as it is, by its path there.
    pub copies: BTreeMap<String, String>,
}

fn with_proof_parameters<S: Serializer>(core: &Core, serializer: S) -> Result<S::Ok, S::Error> {
    let value = |parameter: &Parameter| match parameter {
        Parameter::Boolean(value) => json!(value),
        Parameter::Integer(value) => json!(value),
        Parameter::Text(value) => json!(value),
    };
    let mut entry = json!(core);
    entry["glue"] = Value::Object(core.glue.iter().map(|(k, v)| (k.clone(), value(v))).collect());
    (entry["cases"], entry["depth"]) = (json!(core.cases), json!(core.depth));
    entry["listed"] = core.listed.into();
    entry.serialize(serializer)
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:.7}", self.version, self.commit)
    }
}

pub(super) fn is_kin(core: &Core, listed: &Core) -> bool {
    match core.configuration {
        Some(_) => listed.generator == core.generator,
        None => listed.name == core.name,
    }
}

pub(super) fn load() -> Result<Vec<Record>> {
    let read = |line: &str| {
        let (hash, name) = line.split_once("  ").ok_or_else(|| refused!("{INDEX} is damaged"))?;
        let path = format!("{FOLDER}/{name}");
        let archive = assets::bytes(&path)?;
        if cache::sha256(&archive) != hash {
            return Err(failed!("{path} was changed, and a release's record never may be"));
        }
        let mut files = unpack(&archive).cannot("read", &path)?;
        let summary = files.remove(SUMMARY).unwrap_or_default();
        Ok(Record { files, ..serde_json::from_str(&summary).cannot("read", &path)? })
    };
    assets::text(INDEX)?.lines().rev().map(read).collect()
}

fn unpack(archive: &[u8]) -> io::Result<BTreeMap<String, String>> {
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(GzDecoder::new(archive)).entries()? {
        let (mut entry, mut text) = (entry?, String::new());
        entry.read_to_string(&mut text)?;
        files.insert(entry.path()?.display().to_string(), text);
    }
    Ok(files)
}

impl Record {
    pub fn shipped(&self, name: &str) -> Option<&Shipped> {
        self.cores.iter().find(|shipped| shipped.entry.name == name)
    }

    /// Whether it shipped these bytes as that Verilog file of a core or a bridge.
    pub fn wrote(&self, core: &str, file: &str, bytes: &[u8]) -> bool {
        self.shipped(core).and_then(|core| core.verilog.get(file)) == Some(&cache::sha256(bytes))
            || self
                .files
                .get(&format!("rtl/{core}/{file}"))
                .is_some_and(|text| text.as_bytes() == bytes)
    }

    /// A core's own record or, for a generated one, those of its generator's cores.
    pub fn kin(&self, core: &Core) -> impl Iterator<Item = &Shipped> {
        self.cores.iter().filter(|shipped| is_kin(core, &shipped.entry))
    }

    /// Whether today's proofs can name the registers and instances of this release's Verilog.
    pub fn has_todays_insides(&self, core: &Core) -> Result<bool> {
        for shipped in self.kin(core) {
            if Insides::of_shipped(&shipped.entry.name)? != shipped.insides {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds this record to a checkout, and returns its path.
    pub fn append(&self, root: &Path) -> Result<PathBuf> {
        let (name, index) = (format!("{self}.tar.gz"), assets::text(INDEX)?);
        if index.contains(&name) {
            return Err(refused!("{FOLDER}/{name} exists, and a record is never replaced"));
        }
        let (path, archive) = (root.join(FOLDER).join(&name), self.pack().context(&name)?);
        output::write(&path, &archive)?;
        output::write(root.join(INDEX), format!("{index}{}  {name}\n", cache::sha256(archive)))?;
        Ok(path)
    }

    fn pack(&self) -> io::Result<Vec<u8>> {
        let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
        let summary = (&SUMMARY.to_owned(), &serde_json::to_string_pretty(self)?);
        for (path, text) in [summary].into_iter().chain(&self.files) {
            let mut header = tar::Header::new_ustar();
            header.set_size(text.len() as u64);
            header.set_mode(0o644);
            archive.append_data(&mut header, path, text.as_bytes())?;
        }
        archive.into_inner()?.finish()
    }
}
