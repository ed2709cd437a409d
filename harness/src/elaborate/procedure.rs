//! Follows `always` and `initial` blocks: what they assign, on which paths, and when they run.

use std::collections::BTreeSet;

use super::body::{Bits, Body, Kind};
use super::expression::{Assigned, Walk};
use super::fault::Rule;
use super::tree::Node;

/// The most statements in one process, with its loops unrolled.
const MOST_STEPS: usize = 100_000;

pub fn follow<'a>(body: &mut Body<'a>, block: Node<'a>) {
    let (site, timed) = (body.site(block), block.at("body"));
    let timing = timed.at("timing");
    let events: Vec<_> = match timing.kind() {
        "EventList" => timing.list("events").collect(),
        "SignalEvent" => vec![timing],
        _ => Vec::new(),
    };
    match (block.text("procedureKind"), timing.kind()) {
        ("Initial", _) => Walk::new(body, Kind::Initial, site).initial(timed),
        ("AlwaysComb", _) => Walk::new(body, Kind::Combinational, site).combinational(timed, &[]),
        ("Always" | "AlwaysFF", _) if events.iter().any(|event| event.text("edge") != "None") => {
            Walk::new(body, Kind::Clocked, site).clocked(timed.at("stmt"), &events);
        }
        ("Always", "ImplicitEvent" | "EventList" | "SignalEvent") => {
            Walk::new(body, Kind::Combinational, site).combinational(timed.at("stmt"), &events);
        }
        _ => body.unmodelled(site, "a block that starts with neither @(posedge ...) nor @*"),
    }
}

impl<'a> Walk<'a, '_> {
    fn clocked(&mut self, statement: Node<'a>, events: &[Node<'a>]) {
        let clock = self.body.clock;
        for event in events {
            let (signal, edge) = (event.at("expr"), event.text("edge"));
            if !self.body.is_clock(signal) || edge != "PosEdge" || event.at("iff").exists() {
                let name = signal.link("symbol").map_or("an expression", |(_, name)| name);
                let edge = edge.to_lowercase().replace("none", "any change of");
                let detail = format!(
                    "this block runs on {edge} {name}, and only posedge of the input {clock} is modelled"
                );
                self.fault(*event, Rule::Clock, detail);
            }
        }
        self.statement(statement);
    }

    /// With no `events`, the block is sensitive to all that it reads.
    fn combinational(&mut self, statement: Node<'a>, events: &[Node<'a>]) {
        let listed: Vec<_> =
            events.iter().filter_map(|event| self.select(event.at("expr"))).collect();
        self.body.processes[self.process].reads.clear();
        self.statement(statement);
        let reads = self.body.processes[self.process].reads.clone();
        let is_listed = |read: &Bits| {
            let entries = listed.iter().filter(|entry| entry.signal == read.signal && entry.exact);
            read.range.clone().all(|bit| entries.clone().any(|entry| entry.range.contains(&bit)))
        };
        for read in reads.iter().filter(|read| !events.is_empty() && !is_listed(read)) {
            let name = &self.body.signals[read.signal].path;
            let detail = format!("the block reads {name}, which its list omits");
            self.body.fault(self.site, Rule::Sensitivity, detail);
        }
        if reads.is_empty() {
            let detail = "the block reads no signal, so a simulator may never run it".into();
            self.body.fault(self.site, Rule::Sensitivity, detail);
        }
        for bits in std::mem::take(&mut self.written) {
            if !self.is_assigned(&bits) {
                let name = &self.body.signals[bits.signal].path;
                let detail = format!("{name} is not assigned on every path, so it holds a value");
                self.body.fault(bits.site, Rule::Latch, detail);
            }
        }
    }

    /// Only a ROM's table has initial values, and it has one for every bit.
    fn initial(&mut self, statement: Node<'a>) {
        self.statement(statement);
        let mut seen = BTreeSet::new();
        for bits in std::mem::take(&mut self.written) {
            let signal = &self.body.signals[bits.signal];
            let name = &signal.path;
            let detail = if !seen.insert(bits.signal) {
                continue;
            } else if signal.shape.unpacked == 0 || signal.node.attribute("rom_style").is_none() {
                format!("{name} has an initial value, and is not a ROM's table")
            } else if !self.is_assigned(&self.body.whole(bits.signal, bits.site)) {
                format!("part of the table {name} is given no value")
            } else {
                continue;
            };
            self.body.fault(bits.site, Rule::Initial, detail);
        }
    }

    pub fn statement(&mut self, node: Node<'a>) {
        self.steps += 1;
        match node.kind() {
            _ if self.steps > MOST_STEPS => {
                let what = format!("a block of more than {MOST_STEPS} statements, once unrolled");
                self.body.unmodelled(self.site, &what);
            }
            _ if !["", "None"].contains(&node.text("check")) => {
                self.fault(node, Rule::Pragma, "synthesis obeys `unique` and `priority`".into());
            }
            "" | "Empty" | "VariableDeclaration" => {}
            "Block" if node.text("blockKind") == "Sequential" => self.statement(node.at("body")),
            "List" => node.list("list").for_each(|inner| self.statement(inner)),
            "ExpressionStatement" if node.at("expr").kind() == "Assignment" => {
                self.assignment(node.at("expr"));
            }
            "Conditional" => {
                let [may_hold, may_fail] = self.condition(node);
                self.branches(&[(node.at("ifTrue"), may_hold), (node.at("ifFalse"), may_fail)]);
            }
            "Case" => self.case(node),
            "ForLoop" => self.count(node),
            "ExpressionStatement" => self.unmodelled(node, "a call of a task"),
            "Timed" => self.unmodelled(node, "a delay or a wait inside a block"),
            other => self.unmodelled(node, &format!("a statement of the kind {other}")),
        }
    }

    fn assignment(&mut self, node: Node<'a>) {
        let must_wait = self.kind() == Kind::Clocked && self.calls.is_empty();
        if node.flag("isNonBlocking") != must_wait {
            let name = node.names().first().map_or("it", |(_, name)| name);
            let detail = match must_wait {
                true => format!("a clocked block must assign {name} with <=, not ="),
                false => format!("outside a clocked block, {name} must be assigned with =, not <="),
            };
            self.fault(node, Rule::Race, detail);
        }
        if node.at("timingControl").exists() {
            self.unmodelled(node, "a delay");
        }
        self.read(node.at("right"));
        self.write(node.at("left"));
    }

    pub fn write(&mut self, target: Node<'a>) {
        if target.kind() == "Concatenation" {
            return target.list("operands").for_each(|part| self.write(part));
        }
        if let Some(bits) = self.select(target) {
            self.write_bits(bits);
        }
    }

    pub fn write_bits(&mut self, bits: Bits<'a>) {
        let signal = &self.body.signals[bits.signal];
        let (name, width) = (signal.path.clone(), signal.drivers.len());
        self.body.known.0.remove(&signal.node.address());
        let is_repeated = self.kind() == Kind::Wire
            && self.calls.is_empty()
            && self.written.iter().any(|other| {
                other.signal == bits.signal
                    && other.range.start.max(bits.range.start) < other.range.end.min(bits.range.end)
            });
        if self.counters.contains(&bits.signal) {
            self.body.unmodelled(bits.site, "a loop that assigns its own counter");
        } else if signal.is_local == self.calls.is_empty() {
            let detail = format!("{name} is assigned across the edge of a function");
            self.body.fault(bits.site, Rule::Driver, detail);
        } else if is_repeated {
            self.body.fault(bits.site, Rule::Driver, format!("{name} is driven twice here"));
        } else if !signal.is_local {
            self.body.drive(self.process, &bits);
            self.written.push(bits.clone());
        }
        // Only a blocking assignment changes what the rest of the block reads.
        let is_blocking = matches!(self.kind(), Kind::Combinational | Kind::Initial);
        if bits.exact && (is_blocking || !self.calls.is_empty()) {
            let assigned = self.assigned.entry(bits.signal).or_insert_with(|| vec![false; width]);
            assigned[bits.range].fill(true);
        }
    }

    /// Walks statements of which just one runs, each with whether it can.
    fn branches(&mut self, branches: &[(Node<'a>, bool)]) {
        let before = self.assigned.clone();
        let mut after: Option<Assigned> = None;
        for &(statement, live) in branches {
            self.when(live, |walk| walk.statement(statement));
            let own = std::mem::replace(&mut self.assigned, before.clone());
            match &mut after {
                _ if !live => {}
                None => after = Some(own),
                Some(after) => after.retain(|signal, bits| {
                    let Some(own) = own.get(signal) else { return false };
                    bits.iter_mut().zip(own).for_each(|(bit, own)| *bit &= own);
                    true
                }),
            }
        }
        self.assigned = after.unwrap_or(before);
    }

    fn case(&mut self, node: Node<'a>) {
        let has_wildcards = node.text("condition") == "WildcardJustZ";
        if !has_wildcards && node.text("condition") != "Normal" {
            self.fault(node, Rule::Undefined, "only case and casez are admitted".into());
        }
        self.read(node.at("expr"));
        let (mut values, mut branches) = (BTreeSet::new(), Vec::new());
        for item in node.list("items") {
            for label in item.list("expressions") {
                if !has_wildcards || label.unconverted().kind() != "IntegerLiteral" {
                    self.read(label);
                }
                values.extend(self.body.known.value(label));
            }
            branches.push((item.at("stmt"), true));
        }
        let bounds = self.body.known.bounds(node.at("expr"));
        let is_full = bounds
            .is_some_and(|(low, high)| values.range(low..=high).count() as i128 == high - low + 1);
        let default = node.at("defaultCase");
        branches.push((default, default.exists() || !is_full));
        self.branches(&branches);
    }

    /// Unrolls a `for` loop, whose bounds must be constants.
    fn count(&mut self, node: Node<'a>) {
        let only = |field| {
            let all: Vec<_> = node.list(field).collect();
            let (address, _) = all.first()?.at("left").link("symbol")?;
            (all.len() == 1).then_some((address, all[0].at("right")))
        };
        let header = only("initializers").zip(only("steps")).filter(|(a, b)| a.0 == b.0);
        let counter = header.and_then(|((address, _), _)| self.body.indices.get(&address).copied());
        let (Some(((address, start), (_, step))), Some(counter)) = (header, counter) else {
            return self.unmodelled(node, "a loop without one plain counter");
        };
        let signal = &mut self.body.signals[counter];
        let is_shared = match self.calls.is_empty() {
            true => *signal.counts_for.get_or_insert(self.process) != self.process,
            false => !signal.is_local,
        };
        if is_shared || self.counters.contains(&counter) {
            let detail = format!("the counter {} also serves another loop", signal.path);
            return self.fault(node, Rule::Driver, detail);
        }
        self.counters.push(counter);
        let mut next = self.body.known.value(start);
        while self.steps <= MOST_STEPS {
            self.body.known.0.extend(next.map(|value| (address, (value, value))));
            match next.and(self.body.known.value(node.at("stopExpr"))) {
                Some(0) => break,
                Some(_) => self.statement(node.at("body")),
                None => {
                    self.unmodelled(node, "a loop whose bounds are not constants");
                    break;
                }
            }
            next = self.body.known.value(step);
        }
        self.body.known.0.remove(&address);
        self.assigned.remove(&counter);
        self.counters.pop();
    }
}
