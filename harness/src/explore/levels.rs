//! The register levels that a pipeline can do without.

use serde::Serialize;

use crate::generate::{Addition, Configuration, Round};
use crate::{Result, refused};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// After ShiftRows.
    Shift,
    /// Before a loop's input multiplexer.
    Feedback,
    /// Inside MixColumns.
    Mixadd,
    /// One of the S-boxes'. Those that remain are spread anew.
    Sbox,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Shift, Self::Feedback, Self::Mixadd, Self::Sbox];

    pub fn name(self) -> &'static str {
        match self {
            Self::Shift => "shift",
            Self::Feedback => "feedback",
            Self::Mixadd => "mixadd",
            Self::Sbox => "sbox",
        }
    }

    /// The configuration with one such level less, if there is one and it can be built.
    pub fn removed_from(self, configuration: Configuration) -> Option<Configuration> {
        self.set(configuration, false)
    }

    fn set(self, before: Configuration, present: bool) -> Option<Configuration> {
        let mut after = before;
        let (round, feedback_stage): (&mut Round, _) = match &mut after {
            Configuration::Loop(chosen) => (&mut chosen.round, Some(&mut chosen.feedback_stage)),
            Configuration::Unrolled(chosen) => (&mut chosen.round, None),
            Configuration::Cell(_) => return None,
        };
        match self {
            Self::Shift => round.shift_stage = present,
            Self::Feedback => *feedback_stage? = present,
            Self::Mixadd if present => round.addition = Addition::TwoLevels,
            Self::Mixadd => round.addition = Addition::OneLevel,
            Self::Sbox if present => return None,
            Self::Sbox => round.sbox_levels = round.sbox_levels.checked_sub(1)?,
        }
        (after != before && after.check().is_ok()).then_some(after)
    }
}

/// A configuration with every register outside its S-boxes that it can have.
pub fn deepest(configuration: Configuration) -> Result<Configuration> {
    if let Configuration::Cell(_) = configuration {
        return Err(refused!("the cell generator has no pipeline to search: use loop or unrolled"));
    }
    let add = |so_far, level: Level| level.set(so_far, true).unwrap_or(so_far);
    Ok(Level::ALL.into_iter().fold(configuration, add))
}

/// The register levels of a round; in a loop, of a lap.
pub fn count(configuration: Configuration) -> u64 {
    match configuration {
        Configuration::Loop(chosen) => chosen.levels(),
        Configuration::Unrolled(chosen) => chosen.round.levels(),
        Configuration::Cell(_) => 0,
    }
}
