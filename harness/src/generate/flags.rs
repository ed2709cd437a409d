//! From the flags of `generate` and `explore` to a configuration.

use clap::ValueEnum;

use super::{
    Addition, Cell, Configuration, Directions, Ends, KeySizes, Loop, Round, Sbox, Unrolled,
};
use crate::catalogue::Keying;
use crate::catalogue::configuration::word;
use crate::{Result, refused};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Generator {
    /// One pipelined round, with blocks interleaved: AES-128 encryption, a key with each block
    Loop,
    /// Every round in hardware: a block a cycle
    Unrolled,
    /// Mangard's array of sixteen cells: least area, both directions
    Cell,
}

/// What `generate` and `explore` are both told.
#[derive(clap::Args)]
#[command(next_help_heading = "Configuration")]
pub struct Choices {
    #[arg(default_value = "loop", help_heading = None)]
    generator: Generator,

    /// The kind of S-box [default: balanced; multiplexer to decrypt; two-way-tower if shared]
    #[arg(long, value_name = "KIND")]
    sbox: Option<Sbox>,

    /// Register levels inside the S-boxes [default: the most that their kind has]
    #[arg(long, value_name = "N")]
    sbox_levels: Option<u8>,

    /// Loop: where the first and last key additions are done [default: outside]
    #[arg(long)]
    ends: Option<Ends>,

    /// Unrolled: the directions of the cipher [default: encrypt]
    #[arg(long)]
    directions: Option<Directions>,

    /// Unrolled and cell: the key sizes [default: 128; all if shared]
    #[arg(long, value_name = "SIZES")]
    key_sizes: Option<KeySizes>,

    /// Unrolled: how keys are given [default: per-block where that is possible]
    #[arg(long)]
    keying: Option<Keying>,

    /// Leave out out_ready, so that nothing stalls and no register needs an enable
    #[arg(long)]
    no_backpressure: bool,
}

/// What only `generate` is told.
#[derive(Default, clap::Args)]
#[command(next_help_heading = "Configuration")]
pub struct Stages {
    /// Put a register after ShiftRows
    #[arg(long)]
    shift_stage: bool,

    /// MixColumns and the key addition [default: one-level; merged with merged-rom]
    #[arg(long)]
    addition: Option<Addition>,

    /// Loop: put a register between the key addition and the input multiplexer
    #[arg(long)]
    feedback_stage: bool,

    /// Cell: 4 or 16 S-boxes [default: 4]
    #[arg(long, value_name = "N")]
    sboxes: Option<u8>,

    /// Cell: 1 key store, or 2, with which a change of direction is free [default: 1]
    #[arg(long, value_name = "N")]
    key_stores: Option<u8>,
}

impl Choices {
    /// Fills in the defaults, with `encrypting_sbox` for a core that only encrypts, and refuses
    /// what cannot be built.
    pub fn configuration(&self, stages: &Stages, encrypting_sbox: Sbox) -> Result<Configuration> {
        self.refuse_foreign_flags(stages)?;
        let directions = self.directions.unwrap_or(Directions::Encrypt);
        let (usual_sbox, usual_sizes) = match directions {
            Directions::Encrypt => (encrypting_sbox, KeySizes::Only128),
            Directions::Decrypt | Directions::Duplex => (Sbox::Multiplexer, KeySizes::Only128),
            Directions::Shared => (Sbox::TwoWayTower, KeySizes::All),
        };
        let (sbox, key_sizes) =
            (self.sbox.unwrap_or(usual_sbox), self.key_sizes.unwrap_or(usual_sizes));
        let round = Round {
            sbox,
            sbox_levels: self.sbox_levels.unwrap_or(*sbox.levels().end()),
            shift_stage: stages.shift_stage,
            addition: stages.addition.unwrap_or(match sbox {
                Sbox::MergedRom => Addition::Merged,
                _ => Addition::OneLevel,
            }),
        };
        let backpressure = !self.no_backpressure;
        let configuration = match self.generator {
            Generator::Loop => Configuration::Loop(Loop {
                round,
                feedback_stage: stages.feedback_stage,
                ends: self.ends.unwrap_or(Ends::Outside),
                backpressure,
            }),
            Generator::Unrolled => {
                let keying = self.keying.unwrap_or(match (directions, key_sizes) {
                    (Directions::Encrypt, KeySizes::Only128) => Keying::PerBlock,
                    _ => Keying::Loaded,
                });
                let chosen = Unrolled { round, directions, key_sizes, keying, backpressure };
                Configuration::Unrolled(chosen)
            }
            Generator::Cell => Configuration::Cell(Cell {
                sboxes: stages.sboxes.unwrap_or(4),
                key_sizes,
                key_stores: stages.key_stores.unwrap_or(1),
            }),
        };
        configuration.check().map(|()| configuration)
    }

    fn refuse_foreign_flags(&self, stages: &Stages) -> Result<()> {
        use Generator::{Cell, Loop, Unrolled};
        let flags: [(&str, bool, &[Generator]); 12] = [
            ("sbox", self.sbox.is_some(), &[Loop, Unrolled]),
            ("sbox-levels", self.sbox_levels.is_some(), &[Loop, Unrolled]),
            ("shift-stage", stages.shift_stage, &[Loop, Unrolled]),
            ("addition", stages.addition.is_some(), &[Loop, Unrolled]),
            ("no-backpressure", self.no_backpressure, &[Loop, Unrolled]),
            ("feedback-stage", stages.feedback_stage, &[Loop]),
            ("ends", self.ends.is_some(), &[Loop]),
            ("directions", self.directions.is_some(), &[Unrolled]),
            ("keying", self.keying.is_some(), &[Unrolled]),
            ("key-sizes", self.key_sizes.is_some(), &[Unrolled, Cell]),
            ("sboxes", stages.sboxes.is_some(), &[Cell]),
            ("key-stores", stages.key_stores.is_some(), &[Cell]),
        ];
        match flags.iter().find(|(_, given, owners)| *given && !owners.contains(&self.generator)) {
            Some((flag, _, owners)) => Err(refused!(
                "the {} generator has no --{flag}; that is for {}",
                word(self.generator),
                owners.iter().copied().map(word).collect::<Vec<_>>().join(" and ")
            )),
            None => Ok(()),
        }
    }
}
