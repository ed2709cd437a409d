//! Finds another way to compute one gate of a network, from a few new gates on its other nodes.

use crate::network::{MAX_NODES, Network, Node, Wire};
use crate::random::Random;
use crate::truth::Truth;

/// A function that matters only where `care` is set.
#[derive(Clone, Copy)]
struct Wanted {
    value: Truth,
    care: Truth,
}

impl Wanted {
    /// Whether `value` is the function (false) or its complement (true), if it is either.
    fn flip_from(&self, value: Truth) -> Option<bool> {
        let wrong = (value ^ self.value) & self.care;
        if wrong.is_zero() { Some(false) } else { (wrong == self.care).then_some(true) }
    }

    fn flipped_if(self, flip: bool) -> Self {
        Self { value: self.value.flipped_if(flip), ..self }
    }

    /// What is left to do, when the function is `factor` AND something.
    fn given(self, factor: Truth) -> Self {
        Self { care: self.care & factor, ..self }
    }
}

pub struct Rewriter {
    pub random: Random,
    /// The value of every node of the network.
    pub values: Vec<Truth>,
    disturbed: Vec<Truth>,
    gate: usize,
    /// The nodes that do not depend on the gate.
    usable: Vec<Wire>,
    factors: Vec<Wire>,
    found: Vec<(Node, bool)>,
}

impl Rewriter {
    pub fn new(values: Vec<Truth>, random: Random) -> Self {
        let disturbed = vec![Truth::ZERO; MAX_NODES];
        Self { random, values, disturbed, gate: 0, usable: vec![], factors: vec![], found: vec![] }
    }

    /// Appends at most six gates to `network`. The wire returned can take the place of `gate`.
    pub fn rewrite(&mut self, network: &mut Network, gate: usize) -> Option<Wire> {
        self.gate = gate;
        let wanted = Wanted { value: self.values[gate], care: self.observed(network) };
        if let Some(wire) = self.existing(&wanted) {
            return Some(wire);
        }
        match self.random.below(8) {
            0..2 => self.one_gate(network, &wanted),
            2..6 => self.peel(network, wanted, false),
            _ => self.peel(network, wanted, true),
        }
    }

    /// The cases in which flipping the gate shows at an output. Also collects `usable`.
    fn observed(&mut self, network: &Network) -> Truth {
        let mut depends = [false; MAX_NODES];
        depends[self.gate] = true;
        self.disturbed[self.gate] = !self.values[self.gate];
        self.usable.clear();
        self.usable.extend((0..self.gate).map(Wire::of));
        for (i, node) in network.nodes.iter().enumerate().skip(self.gate + 1) {
            let (Node::And([a, b]) | Node::Xor([a, b])) = node else { continue };
            if depends[a.node()] || depends[b.node()] {
                let value = |wire: &Wire| {
                    wire.value(if depends[wire.node()] { &self.disturbed } else { &self.values })
                };
                self.disturbed[i] = if matches!(node, Node::And(_)) {
                    value(a) & value(b)
                } else {
                    value(a) ^ value(b)
                };
                depends[i] = true;
            } else {
                self.usable.push(Wire::of(i));
            }
        }
        let reached =
            network.outputs.iter().map(|output| output.node()).filter(|&node| depends[node]);
        !reached
            .fold(!Truth::ZERO, |hidden, node| hidden & !(self.disturbed[node] ^ self.values[node]))
    }

    fn existing(&self, wanted: &Wanted) -> Option<Wire> {
        let care = wanted.care.sample();
        self.usable.iter().find_map(|wire| {
            let value = &self.values[wire.node()];
            let wrong = (value.sample() ^ wanted.value.sample()) & care;
            let flip = (wrong == 0 || wrong == care).then(|| wanted.flip_from(*value))??;
            Some(wire.flipped_if(flip))
        })
    }

    /// Collects the wires that are set wherever the function is.
    fn collect_factors(&mut self, wanted: &Wanted) {
        let ones = wanted.value & wanted.care;
        self.factors.clear();
        for &wire in &self.usable {
            let covered = self.values[wire.node()].sample() & ones.sample();
            if covered == 0 || covered == ones.sample() {
                let factor = wire.flipped_if(covered == 0);
                if (ones & !factor.value(&self.values)).is_zero() {
                    self.factors.push(factor);
                }
            }
        }
    }

    fn collect_ands(&mut self, wanted: &Wanted, flip: bool) {
        let wanted = wanted.flipped_if(flip);
        self.collect_factors(&wanted);
        for (i, &a) in self.factors.iter().enumerate() {
            let left = !wanted.value & wanted.care & a.value(&self.values);
            for &b in &self.factors[..i] {
                if (left & b.value(&self.values)).is_zero() {
                    self.found.push((Node::And([b, a]), flip));
                }
            }
        }
    }

    /// Meets in the middle, through a hash of each node's sample that ignores complements.
    fn collect_xors(&mut self, wanted: &Wanted) {
        let care = wanted.care.sample();
        let hash = |sample: u64| {
            let key = (sample & care).min(!sample & care);
            (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as usize
        };
        let mut seen: [Option<u8>; 1024] = [None; 1024];
        for &a in &self.usable {
            let value = &self.values[a.node()];
            if let Some(b) = seen[hash(value.sample() ^ wanted.value.sample())].map(usize::from)
                && let Some(flip) = wanted.flip_from(*value ^ self.values[b])
            {
                self.found.push((Node::Xor([Wire::of(b), a]), flip));
            }
            seen[hash(value.sample())] = Some(a.node() as u8);
        }
    }

    fn one_gate(&mut self, network: &mut Network, wanted: &Wanted) -> Option<Wire> {
        self.found.clear();
        self.collect_xors(wanted);
        self.collect_ands(wanted, false);
        self.collect_ands(wanted, true);
        let old = network.nodes[self.gate].operands();
        let is_old = |wire: &Wire| old.iter().any(|operand| operand.node() == wire.node());
        self.found.retain(|(node, _)| !node.operands().iter().all(is_old));
        let (node, flip) = self.random.pick(&self.found)?;
        Some(network.push(node).flipped_if(flip))
    }

    /// A usable node, most often one a few levels below the gate.
    fn neighbour(&mut self, network: &Network) -> Option<Wire> {
        if self.random.below(4) == 0 {
            return self.random.pick(&self.usable);
        }
        let mut node = self.gate;
        for _ in 0..[1, 2, 2, 2, 3, 3][self.random.below(6)] {
            node = self.random.pick(network.nodes[node].operands()).map_or(node, Wire::node);
        }
        Some(Wire::of(node))
    }

    /// A factor of the function: a wire, or now and then a new NAND, as in a multiplexer.
    fn factor(&mut self, network: &mut Network, wanted: Wanted) -> Option<(Wire, Truth)> {
        if self.random.below(3) > 0 {
            self.collect_factors(&wanted);
            return self.random.pick(&self.factors).map(|wire| (wire, wire.value(&self.values)));
        }
        let a = self.neighbour(network)?.flipped_if(self.random.below(2) == 0);
        self.collect_factors(&wanted.given(a.value(&self.values)));
        self.factors.retain(|wire| wire.node() != a.node());
        let b = !self.random.pick(&self.factors)?;
        Some((!network.push(Node::And([a, b])), !(a.value(&self.values) & b.value(&self.values))))
    }

    /// Guesses the last gate and one of its operands, and solves for the other.
    fn peel(&mut self, network: &mut Network, wanted: Wanted, twice: bool) -> Option<Wire> {
        let was_xor = matches!(network.nodes[self.gate], Node::Xor(_));
        if was_xor == (self.random.below(4) > 0) {
            let a = self.neighbour(network)?;
            let rest = Wanted { value: wanted.value ^ a.value(&self.values), ..wanted };
            let b = self.solve(network, rest, twice)?;
            Some(network.push(Node::Xor([a, b])))
        } else {
            let flip = self.random.below(3) == 0;
            let wanted = wanted.flipped_if(flip);
            let (a, value) = self.factor(network, wanted)?;
            let b = self.solve(network, wanted.given(value), twice)?;
            Some(network.push(Node::And([a, b])).flipped_if(flip))
        }
    }

    fn solve(&mut self, network: &mut Network, wanted: Wanted, may_peel: bool) -> Option<Wire> {
        if may_peel {
            return self.peel(network, wanted, false);
        }
        self.one_gate(network, &wanted)
    }
}
