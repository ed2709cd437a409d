//! One elaborated module: its signals, and which process drives and reads each of their bits.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::bounds::Known;
use super::fault::{Fault, Rule};
use super::source::{MARK, Source};
use super::tree::{Node, Shape, integer, is_undefined};
use crate::verilog::{Instance, Module, Port};

/// The most bits in one signal.
const MOST_BITS: usize = 1 << 20;

/// A place in a module's text: a node under `root`, whose text starts at a token.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub token: usize,
    pub root: Node<'a>,
    pub node: Node<'a>,
}

pub struct Signal<'a> {
    /// With the generate blocks and named blocks that it is in.
    pub path: String,
    pub node: Node<'a>,
    pub shape: Shape,
    /// The process that drives each bit.
    pub drivers: Vec<Option<usize>>,
    /// The process whose loops count with it.
    pub counts_for: Option<usize>,
    /// Whether it belongs to a function.
    pub is_local: bool,
}

/// Some bits of a signal, where the text names them.
#[derive(Clone)]
pub struct Bits<'a> {
    pub signal: usize,
    pub range: Range<usize>,
    /// False if a variable index picks only some of them.
    pub exact: bool,
    pub site: Site<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind<'a> {
    Input(&'a str),
    /// A continuous assignment, or an instance's output.
    Wire,
    Combinational,
    Clocked,
    Initial,
}

pub struct Process<'a> {
    pub kind: Kind<'a>,
    pub site: Site<'a>,
    pub reads: Vec<Bits<'a>>,
}

/// What a parent needs to know of a module.
#[derive(Clone, Default)]
pub struct Summary<'a> {
    /// For each output, the inputs that reach it through no register.
    pub paths: BTreeMap<&'a str, BTreeSet<&'a str>>,
    pub is_rom: bool,
}

pub struct Body<'a> {
    pub source: &'a Source<'a>,
    pub span: Range<usize>,
    /// The input that carries the core's clock.
    pub clock: &'a str,
    pub signals: Vec<Signal<'a>>,
    /// Each signal's index, by its address.
    pub indices: BTreeMap<u64, usize>,
    pub parameters: BTreeSet<u64>,
    pub functions: BTreeMap<u64, Node<'a>>,
    pub known: Known,
    pub ports: Vec<Node<'a>>,
    /// The assignments, procedures and instances, each with its scope's path.
    pub items: Vec<(String, Node<'a>)>,
    pub processes: Vec<Process<'a>>,
    pub faults: Vec<Fault>,
}

impl<'a> Body<'a> {
    /// Takes in the declarations.
    pub fn new(node: Node<'a>, source: &'a Source<'a>, span: Range<usize>, clock: &'a str) -> Self {
        let mut body = Self {
            source,
            span,
            clock,
            signals: Vec::new(),
            indices: BTreeMap::new(),
            parameters: BTreeSet::new(),
            functions: BTreeMap::new(),
            known: Known::default(),
            ports: Vec::new(),
            items: Vec::new(),
            processes: Vec::new(),
            faults: Vec::new(),
        };
        body.declare_all(node, "", false);
        body
    }

    fn declare_all(&mut self, scope: Node<'a>, path: &str, is_local: bool) {
        for member in scope.list("members") {
            let inner = match member.name() {
                "" => path.to_owned(),
                name => format!("{path}{name}."),
            };
            match member.kind() {
                "Port" => self.ports.push(member),
                "Net" | "Variable" | "FormalArgument" => self.declare(member, path, is_local),
                "Parameter" => self.declare_parameter(member),
                "Subroutine" if member.text("subroutineKind") == "Function" => {
                    self.functions.insert(member.address(), member);
                    self.declare_all(member, &inner, true);
                }
                "GenerateBlock" if member.flag("isUninstantiated") => {}
                "GenerateBlock" | "StatementBlock" => self.declare_all(member, &inner, is_local),
                "GenerateBlockArray" => {
                    for block in member.list("members").filter(|block| block.kind() != "Genvar") {
                        let counter = block.list("members").next();
                        let index = counter.map_or("", |counter| counter.text("value"));
                        let inner = format!("{path}{}[{index}].", member.name());
                        self.declare_all(block, &inner, is_local);
                    }
                }
                "ContinuousAssign" | "ProceduralBlock" | "Instance" => {
                    self.items.push((path.to_owned(), member));
                }
                "Genvar" | "EmptyMember" => {}
                "Subroutine" => self.unmodelled(self.site(member), "a task"),
                "PrimitiveInstance" => self.unmodelled(self.site(member), "a gate primitive"),
                "InstanceArray" => self.unmodelled(self.site(member), "an array of instances"),
                other => self.unmodelled(self.site(member), other),
            }
        }
    }

    fn declare(&mut self, node: Node<'a>, path: &str, is_local: bool) {
        let (name, net) = (node.name(), node.at("netType").name());
        let Some(shape) = node.shape().filter(|shape| shape.width() <= MOST_BITS) else {
            let detail = format!("{name} is not a vector or an array of at most {MOST_BITS} bits");
            return self.fault(self.site(node), Rule::Construct, detail);
        };
        if !["", "wire", "tri", "uwire"].contains(&net) {
            let detail = format!("{name} is a {net}, which the proofs do not model");
            self.fault(self.site(node), Rule::Driver, detail);
        } else if node.at("delay").exists() {
            self.unmodelled(self.site(node), "a delay");
        } else if node.at("initializer").exists() && node.kind() == "Net" {
            self.items.push((path.to_owned(), node));
        } else if node.at("initializer").exists() {
            let detail = format!("{name} has an initial value, which a chip would not give it");
            self.fault(self.site(node), Rule::Initial, detail);
        }
        self.indices.insert(node.address(), self.signals.len());
        let (path, drivers) = (format!("{path}{name}"), vec![None; shape.width()]);
        self.signals.push(Signal { path, node, shape, drivers, counts_for: None, is_local });
    }

    fn declare_parameter(&mut self, node: Node<'a>) {
        let (name, value) = (node.name(), node.text("value"));
        self.parameters.insert(node.address());
        self.known.0.extend(integer(value).map(|value| (node.address(), (value, value))));
        if node.shape().is_none() {
            self.fault(self.site(node), Rule::Construct, format!("{name} is not an integer"));
        } else if is_undefined(value) {
            self.fault(self.site(node), Rule::Undefined, format!("{name} has an x or a z"));
        }
    }

    /// Where a member of the module starts.
    pub fn site(&self, node: Node<'a>) -> Site<'a> {
        let marked = node.attribute(MARK).and_then(integer).map(|token| token as usize);
        let name = match node.kind() {
            "PrimitiveInstance" if node.name().is_empty() => {
                node.link("primitiveType").map_or("", |(_, name)| name)
            }
            _ => node.name(),
        };
        let named = || self.source.mentions(name, self.span.clone()).next();
        Site { token: marked.or_else(named).unwrap_or(self.span.start), root: node, node }
    }

    /// The line of the first name in a site's node. If it is that name's third use under the root,
    /// it is the third such token after the root's start.
    pub fn line(&self, site: Site) -> usize {
        let first = site.node.names().into_iter().next().filter(|_| !site.node.is(site.root));
        let token = first.and_then(|(node, name)| {
            let uses = site.root.names().into_iter().filter(|(_, other)| *other == name);
            let earlier = uses.take_while(|(other, _)| !other.is(node)).count();
            self.source.mentions(name, site.token..self.span.end).nth(earlier)
        });
        self.source.line(self.source.tokens[token.unwrap_or(site.token)])
    }

    pub fn fault(&mut self, site: Site, rule: Rule, detail: String) {
        // A loop would say the same thing on each turn.
        if self.faults.len() < 100 && self.faults.iter().all(|fault| fault.detail != detail) {
            let (file, line) = (self.source.file.to_owned(), self.line(site));
            self.faults.push(Fault { rule, file, line, detail });
        }
    }

    pub fn unmodelled(&mut self, site: Site, what: &str) {
        self.fault(site, Rule::Construct, format!("the proofs do not model {what}"));
    }

    pub fn start(&mut self, kind: Kind<'a>, site: Site<'a>) -> usize {
        self.processes.push(Process { kind, site, reads: Vec::new() });
        self.processes.len() - 1
    }

    pub fn whole(&self, signal: usize, site: Site<'a>) -> Bits<'a> {
        Bits { signal, range: 0..self.signals[signal].drivers.len(), exact: true, site }
    }

    pub fn drive(&mut self, process: usize, bits: &Bits<'a>) {
        let signal = &mut self.signals[bits.signal];
        let drivers = signal.drivers[bits.range.clone()].iter_mut();
        let firsts: Vec<_> = drivers.map(|driver| *driver.get_or_insert(process)).collect();
        if let Some(&first) = firsts.iter().find(|&&first| first != process) {
            let (name, first) = (signal.path.clone(), &self.processes[first]);
            let detail = match first.kind {
                Kind::Input(_) => format!("{name} is an input, and is also driven here"),
                _ => {
                    let lines = [self.line(first.site), self.line(bits.site)];
                    format!("{name} has two drivers, at lines {} and {}", lines[0], lines[1])
                }
            };
            self.fault(bits.site, Rule::Driver, detail);
        }
    }

    /// Whether an expression is the very input that carries the clock.
    pub fn is_clock(&self, expression: Node) -> bool {
        let signal = expression.link("symbol").and_then(|(address, _)| self.indices.get(&address));
        signal.map(|&signal| &self.signals[signal]).is_some_and(|signal| {
            signal.drivers.len() == 1 && self.is_driven_by(signal, Kind::Input(self.clock))
        })
    }

    /// Whether a process of this kind drives any bit of a signal.
    pub fn is_driven_by(&self, signal: &Signal, kind: Kind) -> bool {
        signal.drivers.iter().flatten().any(|&driver| self.processes[driver].kind == kind)
    }

    /// The ports, the instances and everything stored.
    pub fn module(&self, name: &str) -> Module {
        let is_direction = |&at: &usize| matches!(self.source.word(at), "input" | "output");
        let declared = self.span.clone().find(is_direction).unwrap_or(self.span.start);
        let mut ports = self.ports.clone();
        ports.sort_by_cached_key(|port| {
            self.source.mentions(port.name(), declared..self.span.end).next()
        });
        let port = |port: Node| Port {
            name: port.name().into(),
            is_input: port.text("direction") == "In",
            width: port.width(),
        };
        let instances = self.items.iter().filter(|(_, item)| item.kind() == "Instance");
        let instance = |(path, item): &(String, Node)| Instance {
            module: item.at("body").name().into(),
            name: format!("{path}{}", item.name()),
        };
        let mut registers = Vec::new();
        for signal in &self.signals {
            let words = signal.shape.words();
            for (word, drivers) in
                words.iter().zip(signal.drivers.chunks(signal.drivers.len() / words.len()))
            {
                let is_clocked = |&driver: &usize| self.processes[driver].kind == Kind::Clocked;
                if drivers.iter().flatten().any(is_clocked) {
                    registers.push(format!("{}{word}", signal.path));
                }
            }
        }
        Module {
            name: name.into(),
            ports: ports.into_iter().map(port).collect(),
            instances: instances.map(instance).collect(),
            registers,
        }
    }
}
