//! The modes of a core beyond those of SP 800-38A.

use super::{Core, Feature, Recipe};
use crate::refmodel::Scheme;
use crate::{Result, refused};

impl Core {
    /// The schemes that it runs, each in both directions.
    pub(crate) fn schemes(&self) -> &'static [Scheme] {
        let has = Recipe::of(self).is_ok_and(|recipe| recipe.features().contains(&Feature::Suite));
        if has { &Scheme::ALL } else { &[] }
    }

    /// Every word that `--mode` takes for it: its `modes`, and then its schemes.
    pub(crate) fn mode_words(&self) -> Vec<&'static str> {
        let schemes = self.schemes().iter().map(|scheme| scheme.name());
        self.modes.iter().map(|mode| mode.name()).chain(schemes).collect()
    }

    /// Refuses, by name, a scheme that it lacks.
    pub(crate) fn supports_scheme(&self, scheme: Scheme) -> Result<()> {
        if self.schemes().contains(&scheme) {
            return Ok(());
        }
        Err(refused!("{} has no {scheme} mode; it has {}", self.name, self.mode_words().join(", ")))
    }
}
