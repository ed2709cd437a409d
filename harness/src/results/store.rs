//! The measurements kept in `results/`, a file for each core, with the hash of the Verilog measured.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::catalogue::{Core, Entry};
use crate::measure::{self, Design, Figures, Flow, Library};
use crate::rtl::Rtl;
use crate::timing::SchemeCycles;
use crate::{Context, Result, assets, cache, output, refused, sim, tools};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub verilog_sha256: String,
    #[serde(flatten)]
    pub figures: Figures,
}

/// All that a core's file holds.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    #[serde(flatten)]
    pub record: Record,
    #[serde(flatten)]
    pub schemes: SchemeCycles,
}

pub struct Store {
    /// The checkout.
    pub root: PathBuf,
    /// The flows of each core's entry in the catalogue.
    declared: BTreeMap<String, Vec<Flow>>,
}

/// What `sha256sum *.v | sha256sum` prints in the Verilog's folder, in the C locale.
pub fn verilog_sha256(rtl: &Rtl) -> String {
    cache::sha256(
        rtl.files
            .iter()
            .map(|(name, text)| format!("{}  {name}\n", cache::sha256(text)))
            .collect::<String>(),
    )
}

/// The record that this release carries of a core, unless it is of other Verilog than the shipped.
pub(super) fn shipped(core: &Core) -> Result<Option<Stored>> {
    carried(core, || Ok(verilog_sha256(&Rtl::shipped(core)?)))
}

/// The figures that this release carries of a core, if they were measured on this very Verilog.
pub(crate) fn figures_of(core: &Core, rtl: &Rtl) -> Result<Option<Figures>> {
    Ok(carried(core, || Ok(verilog_sha256(rtl)))?.map(|stored| stored.record.figures))
}

fn carried(core: &Core, hash: impl FnOnce() -> Result<String>) -> Result<Option<Stored>> {
    let path = format!("results/{}.json", core.name);
    if !assets::list("results")?.contains(&path) {
        return Ok(None);
    }
    let stored: Stored = serde_json::from_slice(&assets::bytes(&path)?).cannot("read", &path)?;
    Ok((stored.record.verilog_sha256 == hash()?).then_some(stored))
}

pub(super) fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    toml::from_str(&fs::read_to_string(path).cannot("read", path)?).cannot("read", path)
}

impl Store {
    /// The store of the checkout that assets come from, or else of the current folder.
    pub fn of_checkout() -> Result<Self> {
        Self::open(assets::root().unwrap_or(".".into()))
    }

    pub fn open(root: PathBuf) -> Result<Self> {
        let published = root.join("results/published.toml");
        if !published.is_file() {
            return Err(refused!(
                "{} is absent: run this at the top of a Bluedael checkout",
                published.display()
            ));
        }
        let flows = |(entry, _): (&Entry, _)| {
            let flows = toml::Value::from(entry.flows.clone()).try_into();
            Ok((entry.name.clone(), flows.context(format_args!("the flows of {}", entry.name))?))
        };
        Ok(Self { declared: Entry::all()?.map(flows).collect::<Result<_>>()?, root })
    }

    fn path(&self, core: &Core) -> PathBuf {
        self.root.join(format!("results/{}.json", core.name))
    }

    fn rtl(&self, core: &Core) -> Result<Rtl> {
        Rtl::from_folder(core, &self.root.join("rtl").join(&core.name))
    }

    pub fn declared_flows(&self, core: &Core) -> &[Flow] {
        let declared = self.declared.get(&core.name).filter(|flows| !flows.is_empty());
        declared.map_or(&[Flow::Area, Flow::Speed], Vec::as_slice)
    }

    /// The core's record, if there is one of the Verilog that it has now.
    pub fn current(&self, core: &Core) -> Result<Option<Record>> {
        Ok(self.stored(core)?.map(|stored| stored.record))
    }

    /// The cycles that are recorded beside that, of a core's schemes.
    pub(crate) fn scheme_cycles(&self, core: &Core) -> Result<SchemeCycles> {
        Ok(self.stored(core)?.map(|stored| stored.schemes).unwrap_or_default())
    }

    pub(super) fn stored(&self, core: &Core) -> Result<Option<Stored>> {
        let path = self.path(core);
        if !path.exists() {
            return Ok(None);
        }
        let stored: Stored = serde_json::from_slice(&fs::read(&path).cannot("read", &path)?)
            .cannot("read", &path)?;
        Ok((stored.record.verilog_sha256 == verilog_sha256(&self.rtl(core)?)).then_some(stored))
    }

    /// Those of `flows` that have no figures for the core's present Verilog.
    pub fn missing(&self, core: &Core, flows: &[Flow]) -> Result<Vec<Flow>> {
        let figures = self.current(core)?.map(|record| record.figures).unwrap_or_default();
        Ok(flows.iter().copied().filter(|&flow| !figures.has(flow)).collect())
    }

    /// Measures what is missing of `flows` and stores it beside what is still current.
    pub fn record(&self, core: &Core, flows: &[Flow], jobs: usize) -> Result<Figures> {
        let (rtl, missing) = (self.rtl(core)?, self.missing(core, flows)?);
        if missing.iter().any(|flow| matches!(flow, Flow::Area | Flow::Speed | Flow::Fast)) {
            tools::find("sta")?;
        }
        let Stored { mut record, schemes } = match self.stored(core)? {
            Some(stored) => stored,
            None => {
                let options = sim::Options { rtl: Some(rtl.clone()), ..Default::default() };
                let figures = measure::simulate(core, &options)?;
                let record = Record { verilog_sha256: verilog_sha256(&rtl), figures };
                Stored { record, schemes: SchemeCycles::measure(core, &options)? }
            }
        };
        if !missing.is_empty() {
            record.figures.merge(measure::synthesize(
                &Design::from_rtl(core, &rtl)?,
                &Library::nangate45(),
                &missing,
                jobs,
            )?);
        }
        let figures = record.figures.clone();
        record.figures.asic.values_mut().for_each(|mapping| mapping.critical_path.clear());
        output::write(
            self.path(core),
            serde_json::to_string_pretty(&Stored { record, schemes })
                .context("cannot write JSON")?
                + "\n",
        )?;
        Ok(figures)
    }
}
