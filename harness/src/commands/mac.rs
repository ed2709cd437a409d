//! `mac`.

use clap::ValueEnum;
use serde_json::json;

use super::keyed::{self, Keyed, decode};
use crate::cipher::sealed::Job;
use crate::cipher::{self, Header};
use crate::refmodel::Scheme;
use crate::{Direction, Result, catalogue, failed, output, refused};

/// Make or check the tag of a file on a simulated core
///
/// It prints the tag in hex. With --verify the hardware checks that tag instead: the command prints
/// OK if it is right, and exits with 1 if it is wrong.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    keyed: Keyed,

    /// The kind of tag
    #[arg(long, ignore_case = true)]
    mode: Mac,

    /// The IV in hex: any whole number of bytes, or 12 on a core that takes packets. gmac needs it,
    /// and cmac takes none
    #[arg(long, value_name = "HEX")]
    iv: Option<String>,

    /// The length of the tag [default: that of --verify, or else 16]
    #[arg(long, value_name = "N")]
    tag_bytes: Option<usize>,

    /// The tag to check, in hex
    #[arg(long, value_name = "HEX")]
    verify: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mac {
    Cmac,
    Gmac,
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let core = catalogue::find(&args.keyed.core)?;
    let (key, nonce) = (args.keyed.key()?, decode("the IV", &args.iv)?);
    let given = decode("the tag", &args.verify)?;
    let (direction, tag_bytes) = match (&args.verify, args.tag_bytes) {
        (None, wanted) => (Direction::Encrypt, wanted.unwrap_or(16)),
        (Some(_), Some(wanted)) if wanted != given.len() => {
            return Err(refused!("the tag has {} bytes, but --tag-bytes is {wanted}", given.len()));
        }
        (Some(_), _) => (Direction::Decrypt, given.len()),
    };
    let scheme = match args.mode {
        Mac::Cmac => Scheme::Cmac,
        Mac::Gmac => Scheme::Gmac,
    };
    let header = Header { scheme, direction, key: &key, nonce: &nonce, tag_bytes };
    let job = Job { core, header, unit_bytes: None };
    job.check(None, None)?;
    args.keyed.keep_apart(None, None, true)?;
    let input = args.keyed.input()?;

    let mut sealer = cipher::open_sealer(core, &args.keyed.simulation()?)?;
    let (bytes, tag) = job.mac(&mut *sealer, keyed::watched(input, "authenticating"), &given)?;
    let made = tag.as_ref().filter(|_| args.verify.is_none()).map(hex::encode);
    if json {
        output::json(&json!({
            "core": core.name,
            "mode": scheme,
            "key_bits": header.key_size()?,
            "bytes_in": bytes,
            "tag": made,
            "verified": args.verify.map(|_| tag.is_some()),
            "cycles": sealer.cycles(),
        }))?;
    } else if tag.is_some() {
        output::line(made.as_deref().unwrap_or("OK"))?;
    }
    tag.map(drop).ok_or_else(|| failed!("the tag is wrong: the input, the key or the IV differs"))
}
