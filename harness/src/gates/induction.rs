//! The proof itself: that a relation lasts and makes the outputs equal, and that reset sets it up.

use std::time::Instant;

use super::abc::counterexample;
use super::aig::{Aig, Lit};
use super::relation::{Machine, Relation};
use crate::Result;

/// The most edges of reset that a netlist may take to put its own flops in order.
pub const SETTLING_EDGES: usize = 3;

/// A pair of states under construction, in a graph of its own.
struct Frame<'a> {
    relation: &'a Relation<'a>,
    graph: Aig,
    /// A value for each of the product's flops and inputs that has one so far.
    given: Vec<(Lit, Lit)>,
    classes: Vec<Option<Lit>>,
}

impl<'a> Frame<'a> {
    fn new(relation: &'a Relation<'a>, graph: Aig) -> Self {
        let mut classes = vec![None; relation.classes];
        classes[relation.constant_class()] = Some(Lit::FALSE);
        Self { relation, graph, given: Vec::new(), classes }
    }

    fn build(&mut self, roots: &[Lit]) -> Vec<Lit> {
        self.graph.copy(&self.relation.graph, &self.given, roots)
    }

    /// Gives a machine's flops these values. Returns each of its signals' class and value.
    fn machine(&mut self, machine: &Machine, bits: &[Lit]) -> Vec<(usize, Lit)> {
        let flops = machine.bits.iter().map(|&bit| self.relation.product.flops[bit].value);
        self.given.extend(flops.zip(bits.iter().copied()));
        let codes = (0..machine.codes.len()).map(|code| self.graph.spells(bits, code));
        let signals = machine.signals().map(|signal| self.relation.signals[signal]);
        let held = first_code(self.relation, machine);
        let high = (0..bits.len()).map(|bit| held >> bit & 1 == 1);
        let high = high.chain((0..machine.codes.len()).map(|code| code == held));
        let values = bits.iter().copied().chain(codes).zip(high).map(|(value, high)| value ^ high);
        signals.zip(values).map(|(signal, value)| (signal.class, value)).collect()
    }

    /// Whether each value is that of its class. A class without a value takes the first that it meets.
    fn fits(&mut self, members: &[(usize, Lit)]) -> Lit {
        members.iter().fold(Lit::TRUE, |all, &(class, value)| {
            let differs = self.graph.xor(*self.classes[class].get_or_insert(value), value);
            self.graph.and(all, !differs)
        })
    }

    /// Gives each of these flops that is no machine's the value of its class, which is new if it has none.
    fn fill(&mut self, flops: impl Iterator<Item = usize>, new: fn(&mut Aig) -> Lit) {
        let Relation { machines, signals, .. } = self.relation;
        for flop in flops.filter(|flop| machines.iter().all(|machine| !machine.bits.contains(flop)))
        {
            let value =
                *self.classes[signals[flop].class].get_or_insert_with(|| new(&mut self.graph));
            self.given.push((signals[flop].now, value));
        }
    }
}

/// A machine's value in the pair of states that the relation began from.
fn first_code(relation: &Relation, machine: &Machine) -> usize {
    let bits = machine.bits.iter().rev().map(|&bit| relation.signals[bit].now.is_inverted());
    bits.fold(0, |code, high| 2 * code + usize::from(high))
}

fn constant(code: usize, width: usize) -> Vec<Lit> {
    (0..width).map(|bit| Lit::FALSE ^ (code >> bit & 1 == 1)).collect()
}

/// Each signal's value beside that of the first of its class.
fn equalities(relation: &Relation, values: &[Lit]) -> Vec<(Lit, Lit)> {
    let mut first = vec![None; relation.classes];
    first[relation.constant_class()] = Some(Lit::FALSE);
    let members = relation.signals.iter().zip(values);
    members.map(|(signal, &value)| (*first[signal.class].get_or_insert(value), value)).collect()
}

/// Proves that from any related states, on any input, the outputs are equal and the next states are
/// related. If not, returns a value for each flop and input from which that fails.
pub fn step(relation: &Relation, deadline: Instant) -> Result<Option<Vec<(Lit, u64)>>> {
    let product = relation.product;
    // The machines take any values that fit, and their first ones in place of any that do not. An
    // assumption on the outputs would do as well, but ABC could then merge none of the logic.
    let mut trial = Frame::new(relation, Aig::new());
    let (mut free, mut legal) = (Vec::new(), Lit::TRUE);
    for machine in &relation.machines {
        let bits: Vec<_> = machine.bits.iter().map(|_| trial.graph.variable()).collect();
        let members = trial.machine(machine, &bits);
        let fits = trial.fits(&members);
        legal = trial.graph.and(legal, fits);
        free.push(bits);
    }
    let mut frame = Frame::new(relation, trial.graph);
    for (machine, free) in relation.machines.iter().zip(free) {
        let first = constant(first_code(relation, machine), free.len());
        let bits: Vec<_> =
            free.iter().zip(first).map(|(&a, b)| frame.graph.mux(legal, a, b)).collect();
        let members = frame.machine(machine, &bits);
        frame.fits(&members);
    }
    frame.fill(0..product.flops.len(), Aig::variable);
    for &input in product.inputs.iter().flatten() {
        frame.given.push((input, frame.graph.variable()));
    }

    let next = relation.signals.iter().map(|signal| signal.next);
    let outputs = product.outputs.iter().flat_map(|&(_, verilog, netlist)| [verilog, netlist]);
    let built = frame.build(&next.chain(outputs).collect::<Vec<_>>());
    let (next, outputs) = built.split_at(relation.signals.len());
    let mut goals = equalities(relation, next);
    goals.extend(outputs.chunks(2).map(|pair| (pair[0], pair[1])));
    let found = counterexample(&frame.graph, &goals, deadline)?;
    let given = frame.given.iter();
    Ok(found.map(|values| given.map(|&(variable, value)| (variable, value.of(&values))).collect()))
}

/// The fewest edges of reset after which, whatever the netlist's flops held before, some state of
/// the Verilog is related to the netlist's. If there are too many, the signals that are out of order.
pub fn base(relation: &Relation, deadline: Instant) -> Result<Result<usize, Vec<usize>>> {
    let product = relation.product;
    let flops = &product.flops[product.netlist.clone()];
    let mut graph = Aig::new();
    let mut state: Vec<_> = flops.iter().map(|_| graph.variable()).collect();
    let mut edges = 0;
    loop {
        let mut frame = Frame::new(relation, graph);
        frame.given.extend(flops.iter().map(|flop| flop.value).zip(state));
        choose_verilog_state(&mut frame);
        let now: Vec<_> = relation.signals.iter().map(|signal| signal.now).collect();
        let goals = equalities(relation, &frame.build(&now));
        let Some(values) = counterexample(&frame.graph, &goals, deadline)? else {
            return Ok(Ok(edges));
        };
        if edges == SETTLING_EDGES {
            let is_wrong =
                |&signal: &usize| goals[signal].0.of(&values) != goals[signal].1.of(&values);
            return Ok(Err((0..goals.len()).filter(is_wrong).collect()));
        }
        // The other inputs are new variables on each edge.
        frame.given.push((product.reset, Lit::FALSE));
        state = frame.build(&flops.iter().map(|flop| flop.next).collect::<Vec<_>>());
        (graph, edges) = (frame.graph, edges + 1);
    }
}

/// Gives the Verilog's flops the values that the netlist's imply. Any choice would be sound, since
/// the relation is then checked.
fn choose_verilog_state(frame: &mut Frame) {
    let Relation { product, signals, machines, .. } = frame.relation;
    let netlist = &signals[product.netlist.clone()];
    let values = frame.build(&netlist.iter().map(|signal| signal.now).collect::<Vec<_>>());
    for (signal, value) in netlist.iter().zip(values) {
        frame.classes[signal.class].get_or_insert(value);
    }
    for machine in machines {
        let (width, first) = (machine.bits.len(), first_code(frame.relation, machine));
        let mut bits = constant(first, width);
        for code in 0..machine.codes.len() {
            let known = frame.classes.clone();
            let members = frame.machine(machine, &constant(code, width));
            let fits = frame.fits(&members);
            frame.classes = known;
            for (bit, value) in bits.iter_mut().zip(constant(code, width)) {
                *bit = frame.graph.mux(fits, value, *bit);
            }
        }
        // The last value that a variable is given is the one that counts.
        let members = frame.machine(machine, &bits);
        frame.fits(&members);
    }
    frame.fill(product.verilog.clone(), |_| Lit::FALSE);
}
