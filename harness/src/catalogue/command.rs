//! The `generate` command that asks for a configuration.

use super::Keying;
use super::configuration::{
    Addition, Cell, Configuration, Directions, Ends, KeySizes, Loop, Round, Unrolled, word,
};

fn round_flags(round: Round) -> Vec<(bool, String)> {
    vec![
        (true, format!("--sbox {}", word(round.sbox))),
        (round.sbox.has_choice_of_levels(), format!("--sbox-levels {}", round.sbox_levels)),
        (round.shift_stage, "--shift-stage".into()),
        (round.addition == Addition::TwoLevels, "--addition two-levels".into()),
    ]
}

impl Configuration {
    /// The command that builds it under this name.
    pub fn command(self, name: &str) -> String {
        let mut flags = match self {
            Self::Loop(Loop { round, feedback_stage, ends, backpressure }) => [
                round_flags(round),
                vec![
                    (feedback_stage, "--feedback-stage".into()),
                    (ends == Ends::Inside, "--ends inside".into()),
                    (!backpressure, "--no-backpressure".into()),
                ],
            ]
            .concat(),
            Self::Unrolled(Unrolled { round, directions, key_sizes, keying, backpressure }) => [
                round_flags(round),
                vec![
                    (
                        directions != Directions::Encrypt,
                        format!("--directions {}", word(directions)),
                    ),
                    (key_sizes == KeySizes::All, "--key-sizes all".into()),
                    (keying == Keying::Loaded, "--keying loaded".into()),
                    (!backpressure, "--no-backpressure".into()),
                ],
            ]
            .concat(),
            Self::Cell(Cell { sboxes, key_sizes, key_stores }) => vec![
                (true, format!("--sboxes {sboxes} --key-stores {key_stores}")),
                (key_sizes == KeySizes::All, "--key-sizes all".into()),
            ],
        };
        flags.push((name != self.default_name(), format!("--name {name}")));
        let given = flags.into_iter().filter_map(|(wanted, flag)| wanted.then_some(flag));
        format!("bluedael generate {} {}", self.generator(), given.collect::<Vec<_>>().join(" "))
    }
}
