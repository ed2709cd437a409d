//! `encrypt` and `decrypt`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::PossibleValue;
use serde_json::json;

use crate::cipher::stream::{self, Padding};
use crate::cipher::{self, Message};
use crate::output::{self, AtomicFile};
use crate::paths::{self, Role, named};
use crate::sim::{self, Backend};
use crate::{Context, Direction, Mode, Result, Size, catalogue, progress, refused};

const KEY_FILE_LIMIT: usize = 4096;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("secret").required(true))]
pub struct Args {
    /// A name from `bluedael cores`
    #[arg(long)]
    core: String,

    /// The mode of operation; cfb feeds back whole blocks, and ctr counts in the whole block
    #[arg(long, ignore_case = true)]
    mode: Mode,

    /// The key: 32, 48 or 64 hex digits
    #[arg(long, value_name = "HEX", group = "secret")]
    key: Option<String>,

    /// A file holding the key in hex, which keeps it out of the process list
    #[arg(long, value_name = "FILE", group = "secret")]
    key_file: Option<PathBuf>,

    /// The IV or first counter: one block in hex. Every mode but ecb needs it
    #[arg(long, value_name = "HEX")]
    iv: Option<String>,

    /// How ecb and cbc fill the last block; the other modes never pad
    #[arg(long, ignore_case = true, default_value = "pkcs7")]
    padding: Padding,

    /// The block size: 128 for AES, or 192 or 256 on a Rijndael core
    #[arg(long, value_name = "BITS", default_value_t = 128)]
    block_bits: usize,

    /// The simulator
    #[arg(long, ignore_case = true, default_value = "verilator")]
    sim: Backend,

    /// Write a waveform of every signal, the key included
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,

    /// The file to read [default: standard input]
    #[arg(value_name = "IN")]
    input: Option<PathBuf>,

    /// The file to write, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

impl ValueEnum for Mode {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

pub fn run(args: Args, direction: Direction, json: bool) -> Result<()> {
    let core = catalogue::find(&args.core)?;
    let key = match &args.key_file {
        Some(path) => read_key(paths::source(path))?,
        None => decode("the key", args.key.as_deref().unwrap_or_default())?,
    };
    let iv = decode("the IV", args.iv.as_deref().unwrap_or_default())?;
    let block = block_size(args.block_bits)?;
    let message = Message { mode: args.mode, direction, key: &key, iv: &iv, block };
    message.check(core)?;

    let (source, target) = (named(&args.input), named(&args.output));
    if json && target.is_none() {
        return Err(refused!("--json needs -o, because the report goes to standard output"));
    }
    keep_apart(&args, json)?;
    let (input, length) = open_input(source)?;
    if let Some(length) = length {
        stream::check_length(&message, args.padding, length)?;
    }
    let mut file = target.map(AtomicFile::create).transpose()?;
    args.vcd.as_deref().map(create_private).transpose()?;

    let mut cipher =
        cipher::open(core, &sim::Options { backend: args.sim, rtl: None, vcd: args.vcd.clone() })?;
    let sink: &mut dyn Write = match &mut file {
        Some(file) => file,
        None => &mut io::stdout(),
    };
    let mut input = progress::bytes(format_args!("{direction}ing"), length).wrap_read(input);
    let totals = stream::run(&mut *cipher, &message, args.padding, &mut input, sink)?;
    drop(input);
    file.map(AtomicFile::commit).transpose()?;
    if json {
        output::json(&json!({
            "core": core.name,
            "mode": args.mode,
            "direction": direction,
            "key_bits": message.key_size()?,
            "block_bits": block,
            "bytes_in": totals.read,
            "bytes_out": totals.written,
            "cycles": cipher.cycles(),
        }))?;
    }
    Ok(())
}

pub fn block_size(bits: usize) -> Result<Size> {
    Size::from_bits(bits).ok_or_else(|| refused!("--block-bits is 128, 192 or 256"))
}

/// Refuses a call that would write over one of its own files. `-o` may name the input, because it
/// is replaced only once all of it has been read.
fn keep_apart(args: &Args, json: bool) -> Result<()> {
    let (source, target) = (named(&args.input), named(&args.output));
    let input = source.map_or(Role::standard_input(), |path| Role("the input", path));
    let key = args.key_file.as_deref().map(|path| Role("the key file", paths::source(path)));
    let output = target.map(|path| Role("the output", path));
    let waveform = args.vcd.as_deref().map(|path| Role("--vcd", path));
    let printed = (json || target.is_none()).then_some(Role::standard_output());
    if source.is_none() && key.is_some_and(|key| key.1.starts_with("/dev") && key.is(input)) {
        return Err(refused!("the key and the input cannot both come from standard input"));
    }
    let written_as_read = output.filter(|output| paths::is_descriptor(output.1));
    paths::keep_apart(key, [output, waveform, printed].into_iter().flatten())?;
    paths::keep_apart([input], [written_as_read, waveform, printed].into_iter().flatten())
}

/// The waveform shows the key, so a new one is for this user's eyes only.
fn create_private(path: &Path) -> Result<()> {
    let mut options = File::options();
    match path.exists() {
        true => Ok(()),
        false => options.append(true).create(true).mode(0o600).open(path).map(drop),
    }
    .cannot("write", path)
}

/// The input, and its length if that is known beforehand.
fn open_input(path: Option<&Path>) -> Result<(Box<dyn Read>, Option<u64>)> {
    let Some(path) = path else {
        return Ok((Box::new(io::stdin()), None));
    };
    let file = File::open(path).cannot("read", path)?;
    let metadata = file.metadata().cannot("read", path)?;
    if metadata.is_dir() {
        return Err(refused!("cannot read {}: it is a folder", path.display()));
    }
    Ok((Box::new(file), (metadata.is_file() && metadata.len() > 0).then_some(metadata.len())))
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
        decode(&format!("the key in {name}"), &text)
    }
}

/// Hex in either case, with any white space. An error never quotes the text, which may be a key.
fn decode(what: &str, text: &str) -> Result<Vec<u8>> {
    let digits: String = text.split_whitespace().collect();
    match text.chars().position(|c| !c.is_ascii_hexdigit() && !c.is_whitespace()) {
        Some(index) => {
            Err(refused!("{what} is not hex: character {} is not one of 0-9 and a-f", index + 1))
        }
        None => hex::decode(&digits)
            .map_err(|_| refused!("{what} has an odd number of hex digits ({})", digits.len())),
    }
}
