//! What `encrypt`, `decrypt` and `mac` share: the key, the files and the simulator.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use crate::cipher::input::Input;
use crate::paths::{self, Role, named};
use crate::sim::{self, Backend};
use crate::{Context, Result, progress, refused};

const KEY_FILE_LIMIT: usize = 4096;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("secret").required(true))]
pub struct Keyed {
    /// A name from `bluedael cores`
    #[arg(long)]
    pub core: String,

    /// The key: 32, 48 or 64 hex digits, or for xts both keys in 64 or 128
    #[arg(long, value_name = "HEX", group = "secret")]
    key: Option<String>,

    /// A file holding the key in hex, which keeps it out of the process list
    #[arg(long, value_name = "FILE", group = "secret")]
    key_file: Option<PathBuf>,

    /// The simulator
    #[arg(long, ignore_case = true, default_value = "verilator")]
    sim: Backend,

    /// Write a waveform of every signal, the key included
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,

    /// The file to read [default: standard input]
    #[arg(value_name = "IN")]
    input: Option<PathBuf>,
}

impl Keyed {
    pub fn key(&self) -> Result<Vec<u8>> {
        match &self.key_file {
            Some(path) => read_key(paths::source(path)),
            None => decode("the key", &self.key),
        }
    }

    /// Refuses a call that would write over one of its own files, or read standard input twice. The
    /// `output` may name the input, because it is replaced only once all of that has been read.
    pub fn keep_apart(
        &self,
        aad: Option<&Path>,
        output: Option<&Path>,
        prints: bool,
    ) -> Result<()> {
        let input =
            named(&self.input).map_or(Role::standard_input(), |path| Role("the input", path));
        let key = self.key_file.as_deref().map(|path| Role("the key file", paths::source(path)));
        let aad = aad.map(|path| Role("the associated data", paths::source(path)));
        let output = output.map(|path| Role("the output", path));
        let waveform = self.vcd.as_deref().map(|path| Role("--vcd", path));
        let printed = prints.then_some(Role::standard_output());
        let readers = [("the key", key), ("the associated data", aad), ("the input", Some(input))];
        let is_piped = |role: Role| {
            role.1.starts_with("/dev")
                && !role.1.ends_with("null")
                && role.is(Role::standard_input())
        };
        let mut piped = readers.iter().filter(|(_, role)| role.is_some_and(is_piped));
        if let (Some((first, _)), Some((second, _))) = (piped.next(), piped.next()) {
            return Err(refused!("{first} and {second} cannot both come from standard input"));
        }
        let written_as_read = output.filter(|output| paths::is_descriptor(output.1));
        paths::keep_apart(
            key.into_iter().chain(aad),
            [output, waveform, printed].into_iter().flatten(),
        )?;
        paths::keep_apart([input], [written_as_read, waveform, printed].into_iter().flatten())
    }

    pub fn input(&self) -> Result<Input<'static>> {
        open(named(&self.input))
    }

    /// How to simulate. The waveform shows the key, so a new one is for this user's eyes only.
    pub fn simulation(&self) -> Result<sim::Options> {
        if let Some(path) = self.vcd.as_deref().filter(|path| !path.exists()) {
            File::options()
                .append(true)
                .create(true)
                .mode(0o600)
                .open(path)
                .cannot("write", path)?;
        }
        Ok(sim::Options { backend: self.sim, rtl: None, vcd: self.vcd.clone() })
    }
}

/// A file, or else standard input.
pub fn open(path: Option<&Path>) -> Result<Input<'static>> {
    let Some(path) = path else {
        return Ok(Input { reader: Box::new(io::stdin()), length: None });
    };
    let file = File::open(path).cannot("read", path)?;
    let metadata = file.metadata().cannot("read", path)?;
    if metadata.is_dir() {
        return Err(refused!("cannot read {}: it is a folder", path.display()));
    }
    let length = (metadata.is_file() && metadata.len() > 0).then_some(metadata.len());
    Ok(Input { reader: Box::new(file), length })
}

/// The input, with a progress bar that lasts as long as it does.
pub fn watched(input: Input<'static>, doing: impl std::fmt::Display) -> Input<'static> {
    let reader = Box::new(progress::bytes(doing, input.length).wrap_read(input.reader));
    Input { reader, ..input }
}

fn read_key(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let file = File::open(path).cannot("read the key file", path)?;
    file.take(KEY_FILE_LIMIT as u64 + 1).read_to_end(&mut bytes).cannot("read", path)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let name = path.display();
    if bytes.len() > KEY_FILE_LIMIT {
        Err(refused!("{name} is over {KEY_FILE_LIMIT} bytes long, so it is not a key in hex"))
    } else if is_malformed || text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
        Err(refused!(
            "the key in {name} is not hex: the file is binary, or UTF-16 with no byte-order mark; \
             `xxd -p` turns a raw key into hex"
        ))
    } else if text.trim().is_empty() {
        Err(refused!("the key file {name} is empty"))
    } else {
        from_hex(&format!("the key in {name}"), &text)
    }
}

/// The bytes of an option in hex, which are none if it is left out.
pub fn decode(what: &str, option: &Option<String>) -> Result<Vec<u8>> {
    from_hex(what, option.as_deref().unwrap_or_default())
}

/// Hex in either case, with any white space. An error never quotes the text, which may be a key.
fn from_hex(what: &str, text: &str) -> Result<Vec<u8>> {
    let digits: String = text.split_whitespace().collect();
    match text.chars().position(|c| !c.is_ascii_hexdigit() && !c.is_whitespace()) {
        Some(index) => {
            Err(refused!("{what} is not hex: character {} is not one of 0-9 and a-f", index + 1))
        }
        None => hex::decode(&digits)
            .map_err(|_| refused!("{what} has an odd number of hex digits ({})", digits.len())),
    }
}
