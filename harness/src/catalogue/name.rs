//! The names of cores. One becomes part of module names, file names and scripts.

use regex::Regex;

use super::Keying;
use super::configuration::{
    Addition, Configuration, Directions, Ends, KeySizes, Round, Sbox, word,
};
use crate::{Result, assets, refused};

const MAX_LENGTH: usize = 64;

/// Refuses all but a plain word.
pub fn check_spelling(name: &str) -> Result<()> {
    let plain = Regex::new("^[a-z][a-z0-9]*(_[a-z0-9]+)*$").expect("a constant pattern");
    if name.len() > MAX_LENGTH || !plain.is_match(name) {
        return Err(refused!(
            "{name:?} cannot name a core: use up to {MAX_LENGTH} lower-case letters, digits and \
             single underscores between them, starting with a letter"
        ));
    }
    Ok(())
}

/// The Bluespec package of a core in the catalogue: `aes_round` has `AesRound`.
pub fn package(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// Refuses a name with which a module could be named as a shipped one is.
pub fn check_free(name: &str) -> Result<()> {
    let (top, inner) = (format!("bluedael_{name}.v"), format!("bluedael_{name}_"));
    for path in assets::list("rtl")? {
        if let ["rtl", owner, file] = path.split('/').collect::<Vec<_>>()[..]
            && (file == top || file.starts_with(&inner))
        {
            return Err(refused!(
                "the name {name} would clash with the modules of {owner}, which Bluedael ships"
            ));
        }
    }
    Ok(())
}

fn round_words(round: Round) -> Vec<String> {
    let sbox = match round.sbox {
        Sbox::Balanced | Sbox::Composite => format!("{}{}", word(round.sbox), round.sbox_levels),
        Sbox::Multiplexer => "mux".into(),
        Sbox::BlockRam => "ram".into(),
        Sbox::MergedRom => "merged".into(),
        Sbox::TwoWayTower => "tower".into(),
    };
    let stages = [(round.shift_stage, "shift"), (round.addition == Addition::TwoLevels, "mixadd")];
    [vec![sbox], present(&stages)].concat()
}

fn present(words: &[(bool, &str)]) -> Vec<String> {
    words.iter().filter(|(wanted, _)| *wanted).map(|(_, word)| word.to_string()).collect()
}

impl Configuration {
    /// A name that no other configuration has, such as `loop_composite3_feedback`.
    pub fn default_name(self) -> String {
        let (head, options) = match self {
            Self::Loop(chosen) => (
                round_words(chosen.round),
                present(&[
                    (chosen.feedback_stage, "feedback"),
                    (chosen.ends == Ends::Inside, "inside"),
                    (!chosen.backpressure, "free"),
                ]),
            ),
            Self::Unrolled(chosen) => (
                round_words(chosen.round),
                present(&[
                    (chosen.directions != Directions::Encrypt, &word(chosen.directions)),
                    (chosen.key_sizes == KeySizes::All, "allkeys"),
                    (chosen.keying == Keying::Loaded, "loaded"),
                    (!chosen.backpressure, "free"),
                ]),
            ),
            Self::Cell(chosen) => (
                vec![format!("sboxes{}", chosen.sboxes), format!("stores{}", chosen.key_stores)],
                present(&[(chosen.key_sizes == KeySizes::All, "allkeys")]),
            ),
        };
        format!("{}_{}", self.generator(), [head, options].concat().join("_"))
    }
}
