//! The ten modes under one name, and which of them a core has.

use std::fmt::{self, Display};
use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use serde::{Deserialize, Serialize};

use super::{Core, Feature, Recipe};
use crate::refmodel::Scheme;
use crate::{Mode, Result, refused};

/// A word that `--mode` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum AnyMode {
    Mode(Mode),
    Scheme(Scheme),
}

impl AnyMode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mode(mode) => mode.name(),
            Self::Scheme(scheme) => scheme.name(),
        }
    }

    pub fn scheme(self) -> Option<Scheme> {
        match self {
            Self::Mode(_) => None,
            Self::Scheme(scheme) => Some(scheme),
        }
    }
}

impl Display for AnyMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl ValueEnum for AnyMode {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<AnyMode>> = LazyLock::new(|| {
            [Mode::ALL.map(AnyMode::Mode), Scheme::ALL.map(AnyMode::Scheme)].concat()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl ValueEnum for Mode {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl Core {
    /// The schemes that it runs, each in both directions.
    pub(crate) fn schemes(&self) -> &'static [Scheme] {
        let has =
            |feature| Recipe::of(self).is_ok_and(|recipe| recipe.features().contains(feature));
        match (has(&Feature::Suite), has(&Feature::Packets)) {
            (true, _) => &Scheme::ALL,
            (false, true) => &[Scheme::Gcm, Scheme::Gmac],
            (false, false) => &[],
        }
    }

    /// Every word that `--mode` takes for it: its `modes`, and then its schemes.
    pub(crate) fn mode_words(&self) -> Vec<&'static str> {
        let schemes = self.schemes().iter().map(|scheme| scheme.name());
        self.modes.iter().map(|mode| mode.name()).chain(schemes).collect()
    }

    /// Whether its messages are packets that bring their own IV and direction.
    pub(crate) fn takes_packets(&self) -> bool {
        Recipe::of(self).is_ok_and(|recipe| recipe.features().contains(&Feature::Packets))
    }

    /// Refuses, by name, a scheme that it lacks.
    pub(crate) fn supports_scheme(&self, scheme: Scheme) -> Result<()> {
        if self.schemes().contains(&scheme) {
            return Ok(());
        }
        Err(refused!("{} has no {scheme} mode; it has {}", self.name, self.mode_words().join(", ")))
    }
}
