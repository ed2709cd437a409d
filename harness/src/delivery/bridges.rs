//! The bridges that are delivered with an APB peripheral.

use crate::Result;
use crate::catalogue::{Bridge, Core};
use crate::prove::{self, Purpose, Task};
use crate::release::Edition;
use crate::rtl::Rtl;

/// In a delivery. They are apart from `rtl/`, which holds the core and nothing else.
pub const FOLDER: &str = "bridges";

/// Each bridge of an edition, with the core's prefix on its module so that deliveries compile together.
pub fn of(edition: Edition, core: &Core) -> Result<Vec<(Bridge, Rtl)>> {
    let renamed = |path: &String| {
        let bridge = Bridge::read(&|path| edition.text(path), path)?;
        let (name, shipped) = (bridge.name(), bridge.top());
        let top = format!("{}_{name}", core.top());
        let text = edition.text(&format!("rtl/{name}/{shipped}.v"))?.replace(&shipped, &top);
        Ok((bridge, Rtl { files: [(format!("{top}.v"), text)].into(), top }))
    };
    edition.list(Bridge::FOLDER)?.iter().filter(|_| Bridge::suits(core)).map(renamed).collect()
}

/// The paths of a bridge's Verilog in a delivery.
pub fn paths(rtl: &Rtl) -> Vec<String> {
    rtl.files.keys().map(|name| format!("{FOLDER}/{name}")).collect()
}

/// Their jobs, on the very bytes that the edition delivers.
pub fn tasks(edition: Edition, core: &Core, purposes: &[Purpose]) -> Result<Vec<Task>> {
    let mut tasks = Vec::new();
    for (bridge, rtl) in of(edition, core)? {
        tasks.extend(prove::bridge(edition, &bridge, (FOLDER, &rtl), purposes)?);
    }
    Ok(tasks)
}
