use super::deliver::Delivering;
use crate::Result;
use crate::generate::{self, Choices, Sbox, Stages};

/// Build, prove and deliver a configuration that is not in the catalogue (needs bsc)
///
/// The folder is a delivery like those of `deliver`, and `check` verifies it without bsc. If
/// anything fails, nothing is written.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The core's name; its top module is bluedael_NAME [default: made from the configuration]
    #[arg(long)]
    name: Option<String>,

    #[command(flatten)]
    delivering: Delivering,

    #[command(flatten)]
    choices: Choices,

    #[command(flatten)]
    stages: Stages,
}

const EXAMPLES: &str = "\
Examples:
  bluedael generate loop --sbox composite --sbox-levels 3 --feedback-stage --name my_aes -o ip/aes
  bluedael generate unrolled --sbox block-ram --directions duplex --key-sizes all
  bluedael generate cell --sboxes 16 --key-stores 2";

pub fn run(args: Args, json: bool) -> Result<()> {
    let configuration = args.choices.configuration(&args.stages, Sbox::Balanced)?;
    let core = configuration.core(&args.name.unwrap_or_else(|| configuration.default_name()))?;
    args.delivering.run(core, json, |folder, options| generate::deliver(core, folder, options))
}
