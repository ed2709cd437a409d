//! The bridges from other buses to APB, from `catalogue/bridges/*.toml`. They are not cores, but
//! are delivered with every APB peripheral.

use std::sync::LazyLock;

use super::{Bus, Core, Interface, ReadFile, name};
use crate::{Result, assets};

pub struct Bridge {
    /// Its `name` is the bridge's, and names its folder of `rtl/` and its modules in `formal/`.
    pub interface: Interface,
    /// The Bluespec package, whose top module is `mk<bsv>`.
    pub bsv: String,
}

impl Bridge {
    pub const FOLDER: &str = "catalogue/bridges";

    pub fn all() -> Result<&'static [Self]> {
        static ALL: LazyLock<Result<Vec<Bridge>>> = LazyLock::new(|| {
            let read = |path: &String| Bridge::read(&assets::text, path);
            assets::list(Bridge::FOLDER)?.iter().map(read).collect()
        });
        ALL.as_deref().map_err(Clone::clone)
    }

    pub fn named(name: &str) -> Result<Option<&'static Self>> {
        Ok(Self::all()?.iter().find(|bridge| bridge.name() == name))
    }

    pub fn read(read_file: ReadFile, path: &str) -> Result<Self> {
        let interface = Interface::read(read_file, path)?;
        name::check_spelling(&interface.name).map_err(|error| error.within(path))?;
        Ok(Self { bsv: name::package(&interface.name), interface })
    }

    pub fn name(&self) -> &str {
        &self.interface.name
    }

    /// The name of its one Verilog module.
    pub fn top(&self) -> String {
        format!("bluedael_{}", self.name())
    }

    pub fn suits(core: &Core) -> bool {
        core.bus == Some(Bus::Apb)
    }
}
