//! Networks of two-input AND and XOR gates, with free inversions on the wires.

use crate::truth::Truth;
use std::ops::Not;

/// No network has more nodes, so a node's number fits a byte.
pub const MAX_NODES: usize = 256;

/// A node, or its complement.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub struct Wire(u16);

impl Wire {
    pub fn of(node: usize) -> Self {
        assert!(node < MAX_NODES, "too many nodes");
        Self(2 * node as u16)
    }

    pub fn node(self) -> usize {
        usize::from((self.0 >> 1) as u8)
    }

    pub fn is_flipped(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn flipped_if(self, flip: bool) -> Self {
        Self(self.0 ^ u16::from(flip))
    }

    pub fn value(self, values: &[Truth]) -> Truth {
        values[self.node()].flipped_if(self.is_flipped())
    }
}

impl Not for Wire {
    type Output = Self;
    fn not(self) -> Self {
        self.flipped_if(true)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Node {
    Input,
    And([Wire; 2]),
    Xor([Wire; 2]),
}

impl Node {
    pub fn operands(&self) -> &[Wire] {
        match self {
            Node::Input => &[],
            Node::And(operands) | Node::Xor(operands) => operands,
        }
    }

    pub fn value(&self, values: &[Truth]) -> Truth {
        match self {
            Node::Input => unreachable!("an input's value is given"),
            Node::And([a, b]) => a.value(values) & b.value(values),
            Node::Xor([a, b]) => a.value(values) ^ b.value(values),
        }
    }
}

/// The inputs come first, and each gate after its operands.
#[derive(Clone, Debug, Default)]
pub struct Network {
    pub inputs: usize,
    pub nodes: Vec<Node>,
    pub outputs: Vec<Wire>,
}

impl Network {
    pub fn new(inputs: usize) -> Self {
        Self { inputs, nodes: vec![Node::Input; inputs], outputs: Vec::new() }
    }

    pub fn input_wires(&self) -> Vec<Wire> {
        (0..self.inputs).map(Wire::of).collect()
    }

    pub fn push(&mut self, node: Node) -> Wire {
        self.nodes.push(node);
        Wire::of(self.nodes.len() - 1)
    }

    fn shared(&mut self, node: Node) -> Wire {
        match self.nodes.iter().position(|&known| known == node) {
            Some(known) => Wire::of(known),
            None => self.push(node),
        }
    }

    pub fn and(&mut self, a: Wire, b: Wire) -> Wire {
        self.shared(Node::And([a.min(b), a.max(b)]))
    }

    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        self.shared(Node::Xor([a.min(b), a.max(b)]))
    }

    pub fn select(&mut self, choice: Wire, low: Wire, high: Wire) -> Wire {
        let (low, high) = (self.and(!choice, low), self.and(choice, high));
        !self.and(!low, !high)
    }

    /// Extends the values of the inputs to every node.
    pub fn simulate(&self, values: &mut Vec<Truth>) {
        values.truncate(self.inputs);
        for node in &self.nodes[self.inputs..] {
            values.push(node.value(values));
        }
    }

    /// Copies the gates between `from` and `to` into `target`, where `from` is called `onto`.
    pub fn copy(
        &self,
        from: &[Wire],
        to: &[Wire],
        target: &mut Network,
        onto: &[Wire],
    ) -> Vec<Wire> {
        let mut copier = Copier { source: self, copies: [None; MAX_NODES], swap: None };
        for (old, new) in from.iter().zip(onto) {
            copier.copies[old.node()] = Some(new.flipped_if(old.is_flipped()));
        }
        to.iter().map(|&wire| copier.copy(wire, target)).collect()
    }

    /// Makes `target` this network with `wire` in the place of `node`, and without unused gates.
    pub fn replace(&self, node: usize, wire: Wire, target: &mut Network) {
        let mut copier =
            Copier { source: self, copies: [None; MAX_NODES], swap: Some((node, wire)) };
        for input in 0..self.inputs {
            copier.copies[input] = Some(Wire::of(input));
        }
        target.nodes.truncate(self.inputs);
        for (i, &output) in self.outputs.iter().enumerate() {
            target.outputs[i] = copier.copy(output, target);
        }
    }
}

struct Copier<'a> {
    source: &'a Network,
    copies: [Option<Wire>; MAX_NODES],
    swap: Option<(usize, Wire)>,
}

impl Copier<'_> {
    #[inline]
    fn copy(&mut self, wire: Wire, target: &mut Network) -> Wire {
        let copy = self.copies[wire.node()].unwrap_or_else(|| self.copy_node(wire.node(), target));
        copy.flipped_if(wire.is_flipped())
    }

    fn copy_node(&mut self, node: usize, target: &mut Network) -> Wire {
        let copy = match (self.swap, self.source.nodes[node]) {
            (Some((old, new)), _) if old == node => self.copy(new, target),
            (_, Node::Input) => unreachable!("the cut leaves a path to an input"),
            (_, Node::And([a, b])) => {
                let operands = [self.copy(a, target), self.copy(b, target)];
                target.push(Node::And(operands))
            }
            (_, Node::Xor([a, b])) => {
                let operands = [self.copy(a, target), self.copy(b, target)];
                target.push(Node::Xor(operands))
            }
        };
        self.copies[node] = Some(copy);
        copy
    }
}
