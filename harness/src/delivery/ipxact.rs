//! IP-XACT (IEEE 1685-2014): a component for the core and for each of its bridges, and the
//! definitions of those of their buses that no standard has.

use std::collections::BTreeMap;

use minijinja::{Value, context};
use serde::{Deserialize, Serialize};

use super::package::render;
use super::{bridges, testbench};
use crate::catalogue::interface::{Port, Way};
use crate::catalogue::{Core, Interface};
use crate::release::Edition;
use crate::rtl::Rtl;
use crate::{Context, Result, failed};

const BUSES: &str = "catalogue/ipxact/buses.toml";
const TEMPLATES: &str = "delivery/ipxact";

/// A table of [`BUSES`], which explains the fields.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Bus {
    amba: Option<Amba>,
    description: Option<String>,
    #[serde(default)]
    addressable: bool,
    interfaces: Vec<String>,
    signals: Vec<Signal>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Amba {
    library: String,
    version: String,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Signal {
    name: String,
    ports: Vec<String>,
    #[serde(default)]
    from_slave: bool,
    #[serde(default)]
    optional: bool,
    qualifier: Option<String>,
}

impl Bus {
    /// The bus interface of this name, if the ports have all that it needs.
    fn find(&self, kind: &str, name: &str, interface: &Interface) -> Option<Value> {
        let port_of = |signal: &Signal| -> Option<&Port> {
            signal.ports.iter().find_map(|port| interface.port(&port.replace('*', name)))
        };
        let mut maps = Vec::new();
        for signal in &self.signals {
            match port_of(signal) {
                Some(port) => maps.push(context! { logical => signal.name, port }),
                None if signal.optional => {}
                None => return None,
            }
        }
        let first = self.signals.first()?;
        let master = (port_of(first)?.way == Way::Out) != first.from_slave;
        Some(
            context! { name, kind, master, maps, amba => self.amba, addressable => self.addressable },
        )
    }
}

/// The `memoryMaps` element of the file that PeakRDL wrote, whose one map has the addrmap's name.
fn memory_maps(edition: Edition, map: &str) -> Result<String> {
    const END: &str = "</ipxact:memoryMaps>";
    let path = format!("regs/{map}.xml");
    let text = edition.text(&path)?;
    let span = text.find("<ipxact:memoryMaps>").zip(text.find(END));
    let (start, end) = span.ok_or_else(|| failed!("{path} has no memory map"))?;
    Ok(text[start..end + END.len()].into())
}

/// Each file's text by its path in a delivery. An edition without the templates has none.
pub fn files(edition: Edition, core: &Core, rtl: &Rtl) -> Result<BTreeMap<String, String>> {
    let mut files = BTreeMap::new();
    if edition.list(&format!("harness/assets/{TEMPLATES}"))?.is_empty() {
        return Ok(files);
    }
    let buses: BTreeMap<String, Bus> = toml::from_str(&edition.text(BUSES)?).context(BUSES)?;
    let mut write = |name: &str, template: &str, values: Value| {
        let values = context! { release => edition.version(), ..values };
        let text = render(edition, &format!("{TEMPLATES}/{template}.xml"), &values)?;
        files.insert(format!("ipxact/{name}.xml"), text);
        Ok(())
    };
    let mut component = |top: &str, interface: &Interface, values: Value| -> Result<()> {
        let mut interfaces = Vec::new();
        for (kind, bus) in &buses {
            let before = interfaces.len();
            interfaces
                .extend(bus.interfaces.iter().filter_map(|name| bus.find(kind, name, interface)));
            if interfaces.len() > before && bus.amba.is_none() {
                write(&format!("buses/{kind}"), "bus", context! { kind, bus })?;
                write(&format!("buses/{kind}_rtl"), "abstraction", context! { kind, bus })?;
            }
        }
        write(top, "component", context! { top, interfaces, ports => interface.ports, ..values })
    };

    let top = &rtl.top;
    let values = context! {
        name => core.name, description => core.summary, registers => core.registers,
        memory_maps => core.registers.as_ref().map(|map| memory_maps(edition, map)).transpose()?,
        sources => Vec::from_iter(rtl.files.keys().map(|name| format!("rtl/{name}"))),
        bench => testbench::source_path(top), vectors => testbench::vectors_path(top),
        driver => super::package::copy_hashes(edition, core)?.into_keys().filter(|path| path.starts_with("driver/")).collect::<Vec<_>>(),
    };
    component(top, &Interface::as_read(&|path| edition.text(path), core)?, values)?;
    for (bridge, rtl) in bridges::of(edition, core)? {
        let values = context! {
            name => format!("{}_{}", core.name, bridge.name()), description => bridge.interface.title,
            sources => bridges::paths(&rtl), bridge => true,
        };
        component(&rtl.top, &bridge.interface, values)?;
    }
    Ok(files)
}
