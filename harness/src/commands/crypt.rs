//! `encrypt` and `decrypt`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::keyed::{self, Keyed, decode};
use crate::catalogue::{AnyMode, Core};
use crate::cipher::input::Input;
use crate::cipher::sealed::Job;
use crate::cipher::stream::{self, Padding, Totals};
use crate::cipher::{self, Header, Message};
use crate::output::{self, AtomicFile};
use crate::paths::named;
use crate::refmodel::Scheme;
use crate::{Direction, Mode, Result, Size, catalogue, refused, sim};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    keyed: Keyed,

    /// The mode of operation; cfb feeds back whole blocks, and ctr counts in the whole block. For
    /// gmac and cmac, see `bluedael mac`
    #[arg(long, ignore_case = true)]
    mode: AnyMode,

    /// In hex: the nonce of gcm and ccm, the tweak of xts, or else an IV or first counter of one
    /// block. Every mode but ecb needs it
    #[arg(long, value_name = "HEX")]
    iv: Option<String>,

    /// In gcm and ccm: data that is authenticated but not encrypted
    #[arg(long, value_name = "HEX")]
    aad: Option<String>,

    /// A file holding that data as it is, not in hex
    #[arg(long, value_name = "FILE", conflicts_with = "aad")]
    aad_file: Option<PathBuf>,

    /// In gcm and ccm: the length of the tag, which follows the ciphertext [default: 16]
    #[arg(long, value_name = "N")]
    tag_bytes: Option<usize>,

    /// In xts: the length of a data unit. The tweak counts up little-endian from one unit to the
    /// next [default: the input is one unit]
    #[arg(long, value_name = "N")]
    unit_bytes: Option<u64>,

    /// How ecb and cbc fill the last block; the other modes never pad
    #[arg(long, ignore_case = true, default_value = "pkcs7")]
    padding: Padding,

    /// The block size: 128 for AES, or 192 or 256 on a Rijndael core
    #[arg(long, value_name = "BITS", default_value_t = 128)]
    block_bits: usize,

    /// The file to write, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

/// One call, with its hex decoded. It has no `Debug`, which keeps the key out of logs.
struct Call {
    args: Args,
    core: &'static Core,
    direction: Direction,
    key: Vec<u8>,
    iv: Vec<u8>,
    block: Size,
    json: bool,
}

pub fn run(args: Args, direction: Direction, json: bool) -> Result<()> {
    let core = catalogue::find(&args.keyed.core)?;
    let (key, iv) = (args.keyed.key()?, decode("the IV", &args.iv)?);
    let block = block_size(args.block_bits)?;
    args.check_options()?;
    let call = Call { args, core, direction, key, iv, block, json };
    match call.args.mode {
        AnyMode::Mode(mode) => call.chained(mode),
        AnyMode::Scheme(scheme) => call.sealed(scheme),
    }
}

pub fn block_size(bits: usize) -> Result<Size> {
    Size::from_bits(bits).ok_or_else(|| refused!("--block-bits is 128, 192 or 256"))
}

impl Args {
    /// Refuses an option that the mode has no use for.
    fn check_options(&self) -> Result<()> {
        let mode = self.mode;
        let scheme = mode.scheme();
        if scheme.is_some_and(|scheme| !scheme.has_text()) {
            return Err(refused!(
                "{mode} encrypts nothing: `bluedael mac` makes and checks its tags"
            ));
        }
        let has_tag = scheme.is_some_and(Scheme::has_tag);
        let options = [
            ("--aad", self.aad.is_some(), has_tag),
            ("--aad-file", self.aad_file.is_some(), has_tag),
            ("--tag-bytes", self.tag_bytes.is_some(), has_tag),
            ("--unit-bytes", self.unit_bytes.is_some(), scheme == Some(Scheme::Xts)),
            ("--block-bits but 128", self.block_bits != 128, scheme.is_none()),
        ];
        let stray = options.into_iter().find(|&(_, given, allowed)| given && !allowed);
        stray.map_or(Ok(()), |(option, ..)| Err(refused!("{mode} mode takes no {option}")))
    }
}

impl Call {
    fn chained(&self, mode: Mode) -> Result<()> {
        let Self { core, direction, block, args, .. } = self;
        let message =
            Message { mode, direction: *direction, key: &self.key, iv: &self.iv, block: *block };
        message.check(core)?;
        let input = self.input()?;
        if let Some(length) = input.length {
            stream::check_length(&message, args.padding, length)?;
        }
        self.transform(message.key_size()?, |options, sink| {
            let mut cipher = cipher::open(core, options)?;
            let mut input = self.watched(input).reader;
            let totals = stream::run(&mut *cipher, &message, args.padding, &mut input, sink)?;
            Ok((totals, cipher.cycles()))
        })
    }

    fn sealed(&self, scheme: Scheme) -> Result<()> {
        let Self { core, direction, args, .. } = self;
        let tag_bytes = args.tag_bytes.unwrap_or(if scheme.has_tag() { 16 } else { 0 });
        let header =
            Header { scheme, direction: *direction, key: &self.key, nonce: &self.iv, tag_bytes };
        let job = Job { core, header, unit_bytes: args.unit_bytes };
        job.check(None, None)?;
        let input = self.input()?;
        let aad = match &args.aad_file {
            Some(_) => keyed::open(named(&args.aad_file))?,
            None => Input::of_bytes(decode("the associated data", &args.aad)?),
        };
        job.check(aad.length, input.length)?;
        self.transform(header.key_size()?, |options, sink| {
            let mut sealer = cipher::open_sealer(core, options)?;
            let totals = job.run(&mut *sealer, aad, self.watched(input), sink)?;
            Ok((totals, sealer.cycles()))
        })
    }

    /// Opens the input, unless the call's files are in each other's way.
    fn input(&self) -> Result<Input<'static>> {
        let (keyed, target) = (&self.args.keyed, named(&self.args.output));
        if self.json && target.is_none() {
            return Err(refused!("--json needs -o, because the report goes to standard output"));
        }
        keyed.keep_apart(self.args.aad_file.as_deref(), target, self.json || target.is_none())?;
        keyed.input()
    }

    fn watched(&self, input: Input<'static>) -> Input<'static> {
        keyed::watched(input, format_args!("{}ing", self.direction))
    }

    /// Has `simulate` write the output, and reports the bytes and cycles that it gives.
    fn transform(
        &self,
        key: Size,
        simulate: impl FnOnce(&sim::Options, &mut dyn Write) -> Result<(Totals, u64)>,
    ) -> Result<()> {
        let mut file = named(&self.args.output).map(AtomicFile::create).transpose()?;
        let sink: &mut dyn Write = match &mut file {
            Some(file) => file,
            None => &mut io::stdout(),
        };
        let (totals, cycles) = simulate(&self.args.keyed.simulation()?, sink)?;
        file.map(AtomicFile::commit).transpose()?;
        if self.json {
            output::json(&json!({
                "core": self.core.name,
                "mode": self.args.mode,
                "direction": self.direction,
                "key_bits": key,
                "block_bits": self.block,
                "bytes_in": totals.read,
                "bytes_out": totals.written,
                "cycles": cycles,
            }))?;
        }
        Ok(())
    }
}
