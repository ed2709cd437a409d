//! What a datasheet says of a core's generator, from `harness/assets/datasheet/outlines`.

use std::collections::BTreeMap;

use minijinja::context;
use serde::{Deserialize, Serialize};

use crate::catalogue::{self, Core, Recipe};
use crate::{Context, Result, assets, failed, template};

const PAPERS: &str = "harness/assets/datasheet/papers.toml";

/// `outlines/default.toml` explains the fields.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Outline {
    architecture: String,
    uses: Vec<String>,
    papers: BTreeMap<String, String>,
    pub diagram: Plan,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub grid: Vec<String>,
    pub blocks: BTreeMap<String, Block>,
    pub links: Vec<Link>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    pub title: String,
    #[serde(default)]
    pub detail: String,
    #[serde(default)]
    pub left: Vec<String>,
    #[serde(default)]
    pub right: Vec<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub from: String,
    pub to: String,
    #[serde(default)]
    pub label: String,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Paper {
    authors: String,
    title: String,
}

impl Outline {
    /// The default outline, with each field that the generator's own file has in its place.
    pub fn of(core: &Core) -> Result<Self> {
        let engine = engine_of(core)?;
        let values =
            context! { core, engine, chosen => Recipe::of(core)?, features => core.features()? };
        let own = format!("datasheet/outlines/{}.toml", core.generator);
        let has_own =
            assets::list("harness/assets/datasheet")?.contains(&format!("harness/assets/{own}"));
        let mut fields = toml::Table::new();
        for name in ["datasheet/outlines/default.toml"].into_iter().chain(has_own.then_some(&*own))
        {
            let text = template::render(name, &values)?;
            fields.extend(toml::from_str::<toml::Table>(&text).context(name)?);
        }
        fields.try_into().context(own)
    }

    /// Each paper, with what was taken from it.
    pub fn credits(&self) -> Result<Vec<(Paper, &str)>> {
        let mut papers: BTreeMap<String, Paper> =
            toml::from_str(&assets::text(PAPERS)?).context(PAPERS)?;
        let mut credits = Vec::new();
        for (key, taken) in &self.papers {
            let paper = papers.remove(key).ok_or_else(|| failed!("{PAPERS} lacks {key}"))?;
            credits.push((paper, taken.as_str()));
        }
        Ok(credits)
    }
}

/// The engine inside a peripheral.
pub fn engine_of(core: &Core) -> Result<Option<&'static Core>> {
    core.engine.as_deref().map(catalogue::find).transpose()
}
