//! Descends through the instances, and judges each module once and each connection.

use std::collections::BTreeMap;

use super::body::{Body, Kind, Site, Summary};
use super::expression::Walk;
use super::fault::{Fault, Rule};
use super::procedure;
use super::source::Source;
use super::tree::Node;
use crate::verilog::Module;
use crate::{Result, failed};

/// Each module, with the file that defines it.
pub type Modules = BTreeMap<String, (String, Module)>;

/// The clock of every module below the top, as the proofs name it.
pub const CLOCK: &str = "clk";

pub struct Hierarchy<'a> {
    sources: &'a [&'a Source<'a>],
    /// The first body of each module, which stands for its repeats.
    bodies: BTreeMap<&'a str, Node<'a>>,
    /// By a module's name, its clock and its parameters' values.
    summaries: BTreeMap<Vec<&'a str>, Summary<'a>>,
    pub modules: Modules,
    pub faults: Vec<Fault>,
}

impl<'a> Hierarchy<'a> {
    pub fn follow(root: Node<'a>, clock: &'a str, sources: &'a [&'a Source<'a>]) -> Result<Self> {
        let mut hierarchy = Self {
            sources,
            bodies: BTreeMap::new(),
            summaries: BTreeMap::new(),
            modules: Modules::new(),
            faults: Vec::new(),
        };
        hierarchy.find_bodies(root);
        for top in root.list("members").filter(|member| member.kind() == "Instance") {
            let body = hierarchy.body_of(top);
            hierarchy.module(body, clock)?;
        }
        Ok(hierarchy)
    }

    fn find_bodies(&mut self, scope: Node<'a>) {
        for member in scope.list("members") {
            let body = member.at("body");
            if body.kind() == "InstanceBody" && !body.flag("isRepeat") {
                self.bodies.entry(body.name()).or_insert(body);
            }
            self.find_bodies(if member.kind() == "Instance" { body } else { member });
        }
    }

    fn body_of(&self, instance: Node<'a>) -> Node<'a> {
        let body = instance.at("body");
        self.bodies.get(body.name()).filter(|_| body.flag("isRepeat")).copied().unwrap_or(body)
    }

    fn module(&mut self, node: Node<'a>, clock: &'a str) -> Result<Summary<'a>> {
        let name = node.name();
        let parameters = node.list("members").filter(|member| member.kind() == "Parameter");
        let values = parameters.flat_map(|parameter| ["type", "value"].map(|f| parameter.text(f)));
        let key: Vec<_> = [name, clock].into_iter().chain(values).collect();
        if let Some(summary) = self.summaries.get(&key) {
            return Ok(summary.clone());
        }
        let mut places = self.sources.iter().filter_map(|&source| {
            Some((source, source.modules.iter().find(|(other, _)| *other == name)?.1.clone()))
        });
        let (source, span) = places
            .next()
            .filter(|_| !node.flag("isRepeat"))
            .ok_or_else(|| failed!("{name} is not a plain module of a *.v file"))?;

        let mut body = Body::new(node, source, span, clock);
        for (name, bits) in body.port_bits("In") {
            let process = body.start(Kind::Input(name), bits.site);
            body.drive(process, &bits);
        }
        for (_, item) in body.items.clone() {
            match item.kind() {
                "Instance" => self.instance(&mut body, item)?,
                "ProceduralBlock" => procedure::follow(&mut body, item),
                _ => continuous(&mut body, item),
            }
        }
        let (summary, module) = (body.finish(), body.module(name));
        let first = self.modules.entry(name.into());
        if first.or_insert_with(|| (source.file.into(), module.clone())).1 != module {
            let detail = format!("the instances of {name} differ in their ports or registers");
            body.fault(body.site(node), Rule::Parameter, detail);
        }
        self.faults.append(&mut body.faults);
        self.summaries.insert(key, summary.clone());
        Ok(summary)
    }

    fn instance(&mut self, body: &mut Body<'a>, node: Node<'a>) -> Result<()> {
        let (inner, name) = (self.body_of(node), node.name());
        let connections: Vec<_> =
            node.list("connections").map(|one| (one.at("port"), one.at("expr"))).collect();
        let clock = connections.iter().find(|(port, _)| port.name() == CLOCK);
        let clock = clock.or_else(|| connections.iter().find(|one| body.is_clock(one.1)));
        let clock = clock.map_or(CLOCK, |(port, _)| port.name());
        let summary = self.module(inner, clock)?;

        let start = body.site(node);
        let mut mentions = body.source.mentions(inner.name(), body.span.clone());
        if let Some(token) = mentions.find(|&at| body.source.word(at + 1) == "#")
            && !summary.is_rom
        {
            let detail =
                format!("only a ROM may be given parameters, and {} is not one", inner.name());
            body.fault(Site { token, ..start }, Rule::Parameter, detail);
        }

        let site = |body: &Body, port: Node, outside: Node<'a>| {
            let within = (start.token..body.span.end).take_while(|&at| body.source.word(at) != ";");
            let mut dots = within.filter(|&at| body.source.word(at) == ".");
            let token = dots.find(|at| body.source.word(at + 1) == port.name());
            Site { token: token.unwrap_or(start.token), root: outside, node: outside }
        };
        let mut inputs = BTreeMap::new();
        for &(port, outside) in connections.iter().filter(|one| one.0.text("direction") == "In") {
            let (site, pin) = (site(body, port, outside), port.name());
            if !outside.exists() {
                body.fault(site, Rule::Open, format!("the input {pin} of {name} is left open"));
            } else if pin == clock && !body.is_clock(outside) {
                let detail =
                    format!("{pin} of {name} must be connected straight to {}", body.clock);
                body.fault(site, Rule::Clock, detail);
            } else if pin != clock {
                let mut walk = Walk::new(body, Kind::Wire, site);
                walk.read(outside);
                inputs.insert(pin, walk.process);
                if body.known.value(outside).is_none() {
                    same_width(body, site, port, outside.unconverted());
                }
            }
        }
        for &(port, outside) in connections.iter().filter(|one| one.1.kind() == "Assignment") {
            let site = site(body, port, outside);
            let through = summary.paths.get(port.name()).into_iter().flatten();
            let through = through.filter_map(|input| inputs.get(input));
            let reads: Vec<_> =
                through.flat_map(|&input| body.processes[input].reads.clone()).collect();
            let mut walk = Walk::new(body, Kind::Wire, site);
            walk.write(outside.at("left"));
            walk.body.processes[walk.process].reads.extend(reads);
            same_width(body, site, port, outside.at("left"));
        }
        Ok(())
    }
}

/// Tools fill the missing bits of a port differently: with zeros, or with nothing.
fn same_width(body: &mut Body, site: Site, port: Node, outside: Node) {
    let (name, inner, outer) = (port.name(), port.width(), outside.width());
    if inner != outer {
        let detail = format!("the port {name} has {inner} bits, and is connected to {outer}");
        body.fault(site, Rule::Width, detail);
    }
}

/// An `assign`, or a net that is declared with its value.
fn continuous<'a>(body: &mut Body<'a>, node: Node<'a>) {
    let site = body.site(node);
    if node.at("delay").exists() {
        body.unmodelled(site, "a delay");
    }
    let mut walk = Walk::new(body, Kind::Wire, site);
    if let Some(&signal) = walk.body.indices.get(&node.address()) {
        walk.read(node.at("initializer"));
        walk.write_bits(walk.body.whole(signal, site));
    } else {
        walk.read(node.at("assignment").at("right"));
        walk.write(node.at("assignment").at("left"));
    }
}
