//! Shares a mapped, unflattened netlist's area among its modules and their registers.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One Verilog module, summed over its instances. Its submodules have entries of their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub module: String,
    pub instances: u64,
    pub ge: u64,
    /// Empty for a module without registers.
    pub parts: Vec<Part>,
}

/// A register with the gates that feed it, or the gates that feed a submodule or the outputs.
/// A gate that feeds several parts is shared equally among them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub flops: u64,
    pub ge: u64,
}

/// What Yosys's `write_json` writes, as far as it is needed.
#[derive(Deserialize)]
pub struct Netlist {
    modules: BTreeMap<String, Module>,
}

#[derive(Deserialize)]
struct Module {
    attributes: HashMap<String, String>,
    ports: HashMap<String, Port>,
    cells: BTreeMap<String, Cell>,
    netnames: BTreeMap<String, Net>,
}

#[derive(Deserialize)]
struct Port {
    direction: String,
    bits: Vec<Value>,
}

#[derive(Deserialize)]
struct Net {
    hide_name: u8,
    bits: Vec<Value>,
}

#[derive(Deserialize)]
struct Cell {
    #[serde(rename = "type")]
    kind: String,
    attributes: HashMap<String, Value>,
    #[serde(default)]
    port_directions: HashMap<String, String>,
    connections: BTreeMap<String, Vec<Value>>,
}

/// The attribute that the synthesis script puts on every flop.
pub const FLOP_ATTRIBUTE: &str = "bluedael_flop";

impl Cell {
    fn nets<'a>(&'a self, direction: &'a str) -> impl Iterator<Item = u64> + 'a {
        (self.connections.iter())
            .filter(move |(port, _)| {
                self.port_directions.get(*port).is_some_and(|d| d == direction)
            })
            .flat_map(|(_, bits)| bits.iter().filter_map(Value::as_u64))
    }
}

/// The gates of one part are those that reach `nets`.
#[derive(Default)]
struct Sink {
    nets: Vec<u64>,
    flops: u64,
    area: f64,
}

impl Netlist {
    /// The modules under `top`, largest first, with `top`'s name taken off the front of theirs.
    pub fn units(&self, top: &str, area_of_gate: f64) -> Vec<Unit> {
        let mut instances = BTreeMap::new();
        self.count_instances(top, 1, &mut instances);
        let mut units: Vec<_> = (instances.into_iter())
            .map(|(name, instances)| {
                let ge = |area: f64| (area * instances as f64 / area_of_gate).round() as u64;
                let sinks = self.share_area(&self.modules[name]);
                let total = ge(sinks.values().map(|sink| sink.area).sum());
                let has_registers = sinks.values().any(|sink| sink.flops > 0);
                let mut parts: Vec<_> = (sinks.into_iter())
                    .map(|(name, sink)| Part {
                        name,
                        flops: sink.flops * instances,
                        ge: ge(sink.area),
                    })
                    .filter(|part| has_registers && part.ge > 0)
                    .collect();
                parts.sort_by_key(|part| std::cmp::Reverse(part.ge));
                let module = name
                    .strip_prefix(top)
                    .and_then(|rest| rest.strip_prefix('_'))
                    .unwrap_or(name)
                    .to_owned();
                Unit { module, instances, ge: total, parts }
            })
            .filter(|unit| unit.ge > 0)
            .collect();
        units.sort_by_key(|unit| std::cmp::Reverse(unit.ge));
        units
    }

    /// The area of a library cell; `None` for a module of the design.
    fn cell_area(&self, cell: &Cell) -> Option<f64> {
        match self.modules.get(&cell.kind) {
            Some(module) if !module.attributes.contains_key("blackbox") => None,
            library_cell => Some(
                library_cell
                    .and_then(|m| m.attributes.get("area")?.trim().parse().ok())
                    .unwrap_or(0.0),
            ),
        }
    }

    fn count_instances<'a>(
        &'a self,
        name: &'a str,
        copies: u64,
        counts: &mut BTreeMap<&'a str, u64>,
    ) {
        *counts.entry(name).or_default() += copies;
        let mut children: BTreeMap<&str, u64> = BTreeMap::new();
        for cell in self.modules[name].cells.values().filter(|cell| self.cell_area(cell).is_none())
        {
            *children.entry(&cell.kind).or_default() += copies;
        }
        for (child, copies) in children {
            self.count_instances(child, copies, counts);
        }
    }

    fn share_area(&self, module: &Module) -> BTreeMap<String, Sink> {
        let names: HashMap<u64, &str> = (module.netnames.iter())
            .filter(|(_, net)| net.hide_name == 0)
            .flat_map(|(name, net)| {
                net.bits.iter().filter_map(move |bit| Some((bit.as_u64()?, name.as_str())))
            })
            .collect();
        let mut sinks: BTreeMap<String, Sink> = BTreeMap::new();
        let mut gates = Vec::new();
        for (instance, cell) in &module.cells {
            match self.cell_area(cell) {
                None => sinks
                    .entry(format!("into {}", family(instance)))
                    .or_default()
                    .nets
                    .extend(cell.nets("input")),
                Some(area) if cell.attributes.contains_key(FLOP_ATTRIBUTE) => {
                    let register =
                        cell.nets("output").find_map(|net| names.get(&net)).unwrap_or(&"unnamed");
                    let sink = sinks.entry(family(register)).or_default();
                    sink.nets.extend(cell.nets("input"));
                    sink.flops += 1;
                    sink.area += area;
                }
                Some(area) => gates.push((cell, area)),
            }
        }
        let outputs = module.ports.values().filter(|port| port.direction == "output");
        sinks
            .entry("outputs".into())
            .or_default()
            .nets
            .extend(outputs.flat_map(|port| &port.bits).filter_map(Value::as_u64));

        let driver: HashMap<u64, usize> = gates
            .iter()
            .enumerate()
            .flat_map(|(index, (cell, _))| cell.nets("output").map(move |net| (net, index)))
            .collect();
        let cone = |sink: &Sink| {
            let (mut seen, mut nets) = (HashSet::new(), sink.nets.clone());
            while let Some(net) = nets.pop() {
                if let Some(&gate) = driver.get(&net).filter(|&&gate| seen.insert(gate)) {
                    nets.extend(gates[gate].0.nets("input"));
                }
            }
            let mut cone = Vec::from_iter(seen);
            cone.sort_unstable();
            cone
        };
        let cones: Vec<_> = sinks.values().map(cone).collect();
        let mut sharers = vec![0.0; gates.len()];
        cones.iter().flatten().for_each(|&gate| sharers[gate] += 1.0);
        for (sink, cone) in sinks.values_mut().zip(cones) {
            sink.area += cone.into_iter().map(|gate| gates[gate].1 / sharers[gate]).sum::<f64>();
        }
        sinks
    }
}

/// One name for the elements of a vector: `stage_3_key` becomes `stage_*_key`.
fn family(name: &str) -> String {
    static INDEX: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"([_\[])\d+").expect("a valid pattern"));
    INDEX.replace_all(name, "$1*").into_owned()
}
