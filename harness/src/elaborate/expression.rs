//! Follows an expression: which bits it reads, and whether every tool gives it the same value.

use std::collections::BTreeMap;

use super::body::{Bits, Body, Kind, Site};
use super::fault::Rule;
use super::tree::{Bounds, Node, is_undefined};

/// For each signal, the bits that a procedure has assigned on every path so far.
pub type Assigned = BTreeMap<usize, Vec<bool>>;

/// A walk through one process.
pub struct Walk<'a, 'b> {
    pub body: &'b mut Body<'a>,
    pub process: usize,
    pub site: Site<'a>,
    pub assigned: Assigned,
    pub written: Vec<Bits<'a>>,
    /// Whether a constant condition keeps this code from running.
    pub dead: bool,
    /// The functions that are being called, and the counters of the loops that are running.
    pub calls: Vec<u64>,
    pub counters: Vec<usize>,
    /// The statements followed so far.
    pub steps: usize,
}

impl<'a, 'b> Walk<'a, 'b> {
    pub fn new(body: &'b mut Body<'a>, kind: Kind<'a>, site: Site<'a>) -> Self {
        Self {
            process: body.start(kind, site),
            body,
            site,
            assigned: Assigned::new(),
            written: Vec::new(),
            dead: false,
            calls: Vec::new(),
            counters: Vec::new(),
            steps: 0,
        }
    }

    pub fn kind(&self) -> Kind<'a> {
        self.body.processes[self.process].kind
    }

    pub fn fault(&mut self, node: Node<'a>, rule: Rule, detail: String) {
        self.body.fault(Site { node, ..self.site }, rule, detail);
    }

    pub fn unmodelled(&mut self, node: Node<'a>, what: &str) {
        self.body.unmodelled(Site { node, ..self.site }, what);
    }

    /// Walks code that runs only if `live`.
    pub fn when(&mut self, live: bool, walk: impl FnOnce(&mut Self)) {
        let before = self.dead;
        self.dead |= !live;
        walk(self);
        self.dead = before;
    }

    /// Reads the condition of an `if` or a `?:`, and says whether it can be true, and false.
    pub fn condition(&mut self, node: Node<'a>) -> [bool; 2] {
        let conditions: Vec<_> = node.list("conditions").collect();
        match conditions[..] {
            [only] if !only.at("pattern").exists() => {
                self.read(only.at("expr"));
                let value = self.body.known.value(only.at("expr"));
                value.map_or([true; 2], |value| [value != 0, value == 0])
            }
            _ => {
                self.unmodelled(node, "pattern matching");
                [true; 2]
            }
        }
    }

    pub fn read(&mut self, node: Node<'a>) {
        match node.kind() {
            "NamedValue" | "HierarchicalValue" | "ElementSelect" | "RangeSelect" => {
                if let Some(bits) = self.select(node) {
                    self.read_bits(bits);
                }
            }
            "IntegerLiteral" | "UnbasedUnsizedIntegerLiteral" | "StringLiteral" => {
                if node.text("value").contains(['z', 'Z']) && is_undefined(node.text("value")) {
                    let detail = format!("{} drives nothing", node.text("value"));
                    self.fault(node, Rule::Undefined, detail);
                }
            }
            "Conversion" => self.read(node.at("operand")),
            "UnaryOp" if !node.text("op").ends_with("crement") => self.read(node.at("operand")),
            "BinaryOp" => self.binary(node),
            "ConditionalOp" => {
                let [may_hold, may_fail] = self.condition(node);
                self.when(may_hold, |walk| walk.read(node.at("left")));
                self.when(may_fail, |walk| walk.read(node.at("right")));
            }
            "Concatenation" => node.list("operands").for_each(|operand| self.read(operand)),
            "Replication" => self.read(node.at("concat")),
            "Call" if node.text("subroutine").starts_with('$') => {
                node.list("arguments").for_each(|argument| self.read(argument));
            }
            "Call" => self.call(node),
            other => self.unmodelled(node, other),
        }
    }

    fn binary(&mut self, node: Node<'a>) {
        let (left, right, known) = (node.at("left"), node.at("right"), &self.body.known);
        let operator = node.text("op");
        let is_fixed = operator.starts_with("Logical") && known.value(node).is_some();
        let undefined = match operator {
            "CaseEquality" | "CaseInequality" | "WildcardEquality" | "WildcardInequality" => {
                Some("a comparison such as === tells an unknown value apart in simulation only")
            }
            "Divide" | "Mod" if known.bounds(right).is_none_or(|(low, _)| low <= 0) => {
                Some("a divisor must always be above zero")
            }
            "Power" if known.value(node).is_none() => Some("a power must be a constant"),
            _ => None,
        };
        if let Some(detail) = undefined {
            self.fault(node, Rule::Undefined, detail.into());
        }
        self.when(!is_fixed, |walk| [left, right].into_iter().for_each(|side| walk.read(side)));
    }

    pub fn is_assigned(&self, bits: &Bits) -> bool {
        let assigned = self.assigned.get(&bits.signal);
        assigned.is_some_and(|assigned| assigned[bits.range.clone()].iter().all(|&bit| bit))
    }

    fn read_bits(&mut self, bits: Bits<'a>) {
        let signal = &self.body.signals[bits.signal];
        let name = &signal.path;
        let (rule, detail) = if self.counters.contains(&bits.signal) {
            return;
        } else if !self.calls.is_empty() && !signal.is_local {
            (Rule::Sensitivity, format!("a function reads {name}, which is not its argument"))
        } else if self.dead || self.is_assigned(&bits) {
            return;
        } else if signal.is_local {
            (Rule::Latch, format!("{name} may be read before it is assigned"))
        } else if name == self.body.clock {
            (Rule::Clock, format!("{name} may go only to `posedge` and to an instance's clock"))
        } else if self.kind() == Kind::Initial {
            (Rule::Initial, format!("a table must be made of constants, and {name} is not one"))
        } else {
            return self.body.processes[self.process].reads.push(bits);
        };
        self.body.fault(bits.site, rule, detail);
    }

    /// The bits that a name or a select stands for, unless it is a constant or at fault.
    pub fn select(&mut self, node: Node<'a>) -> Option<Bits<'a>> {
        match node.kind() {
            "NamedValue" | "HierarchicalValue" => {
                let (address, name) = node.link("symbol").unwrap_or_default();
                let signal = self.body.indices.get(&address).copied();
                // A dotted name may lead into one of the module's own blocks.
                let is_own = signal.map_or(self.body.parameters.contains(&address), |signal| {
                    node.kind() == "NamedValue" || self.body.signals[signal].path.contains('.')
                });
                if !is_own {
                    let detail = format!("{name} is reached by a path from outside its module");
                    let token = (self.site.token..self.body.span.end)
                        .find(|&at| self.body.source.word(at) == name);
                    let site = Site { token: token.unwrap_or(self.site.token), root: node, node };
                    self.body.fault(site, Rule::Name, detail);
                }
                Some(self.body.whole(signal?, Site { node, ..self.site }))
            }
            "ElementSelect" | "RangeSelect" => {
                let whole = self.select(node.at("value"));
                let (low, high) = *node.at("value").shape()?.dimensions.first().unwrap_or(&(0, 0));
                let reach = self.reach(node).filter(|(reach, _)| low <= reach.0 && reach.1 <= high);
                let Some(((first, last), exact)) = reach else {
                    if !self.dead {
                        let name = node.names().first().map_or("a value", |(_, name)| name);
                        let detail = format!("a select of {name} can fall outside {low} to {high}");
                        self.fault(node, Rule::Undefined, detail);
                    }
                    return whole
                        .map(|whole| Bits { exact: false, ..whole })
                        .filter(|_| !self.dead);
                };
                let whole = whole?;
                let stride = whole.range.len() / (high - low + 1) as usize;
                let offset = |index: i128| whole.range.start + (index - low) as usize * stride;
                let range = offset(first)..offset(last + 1);
                Some(if whole.exact { Bits { range, exact, ..whole } } else { whole })
            }
            _ => {
                self.read(node);
                None
            }
        }
    }

    /// The indices that a select can touch, and whether it always touches them all.
    fn reach(&mut self, node: Node<'a>) -> Option<(Bounds, bool)> {
        let index = node.at(if node.kind() == "ElementSelect" { "selector" } else { "left" });
        self.read(index);
        let (low, high) = self.body.known.bounds(index)?;
        let right = || self.body.known.value(node.at("right"));
        let reach = match node.text("selectionKind") {
            "Simple" => (low.min(right()?), high.max(right()?)),
            "IndexedUp" => (low, high + right()? - 1),
            "IndexedDown" => (low - right()? + 1, high),
            _ => (low, high),
        };
        Some((reach, low == high))
    }

    /// A function must give its result from its arguments alone.
    fn call(&mut self, node: Node<'a>) {
        let (address, name) = node.link("subroutine").unwrap_or_default();
        let Some(&function) = self.body.functions.get(&address) else {
            let detail = format!("{name} is not a function of this module");
            return self.fault(node, Rule::Name, detail);
        };
        if self.calls.contains(&address) {
            return self.unmodelled(node, "recursion");
        }
        node.list("arguments").for_each(|argument| self.read(argument));
        let outer = (std::mem::take(&mut self.assigned), self.site);
        for (formal, actual) in function.list("arguments").zip(node.list("arguments")) {
            let (Some(&signal), "In") =
                (self.body.indices.get(&formal.address()), formal.text("direction"))
            else {
                self.unmodelled(node, "a function with an output");
                continue;
            };
            self.assigned.insert(signal, vec![true; formal.width()]);
            match self.body.known.bounds(actual) {
                Some(bounds) => self.body.known.0.insert(formal.address(), bounds),
                None => self.body.known.0.remove(&formal.address()),
            };
        }
        self.site = Site { root: function.at("body"), ..self.body.site(function) };
        self.calls.push(address);
        self.statement(function.at("body"));
        let result = function.list("members").find(|member| member.name() == name);
        if let Some(&signal) = result.and_then(|result| self.body.indices.get(&result.address()))
            && !self.dead
            && !self.is_assigned(&self.body.whole(signal, self.site))
        {
            let detail = format!("the function {name} does not give a result on every path");
            self.body.fault(self.body.site(function), Rule::Latch, detail);
        }
        self.calls.pop();
        (self.assigned, self.site) = outer;
    }
}
