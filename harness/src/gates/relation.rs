//! A guess at how the two designs' states are related: classes of signals that are always equal.
//!
//! It begins as one class, in which every signal keeps the value that it has in one pair of states.
//! Each step from states that fit the classes splits those that it tells apart. Nothing here is
//! trusted: `induction` proves whatever is left.

use std::collections::HashMap;
use std::ops::Range;

use fastrand::Rng;

use super::aig::{Aig, Lit, lanes};
use super::pairs::Pair;
use super::product::{Product, leaning, sparse};

/// Simulation stops after this many steps that split nothing.
pub const QUIET_STEPS: usize = 24;

/// A flop, a machine's being in one state, or the constant 0. Each is stored inverted if need be,
/// so that it is 0 in the first pair of states.
#[derive(Clone, Copy)]
pub struct Signal {
    pub now: Lit,
    pub next: Lit,
    pub class: usize,
}

/// A register of the Verilog that the netlist may hold in another code. It has a signal for each value.
pub struct Machine<'a> {
    pub name: &'a str,
    pub bits: Vec<usize>,
    pub codes: Range<usize>,
}

impl Machine<'_> {
    pub fn signals(&self) -> impl Iterator<Item = usize> {
        self.bits.iter().copied().chain(self.codes.clone())
    }
}

/// Why no relation of this kind shows the two to be equal.
pub struct Mismatch {
    pub reasons: Vec<String>,
    /// The Verilog's flops that were parted from their partners.
    pub blamed: Vec<usize>,
}

pub struct Relation<'a> {
    pub product: &'a Product<'a>,
    /// The product's, and the machines' signals.
    pub graph: Aig,
    /// The product's flops, the machines' codes, and last the constant.
    pub signals: Vec<Signal>,
    pub machines: Vec<Machine<'a>>,
    pub classes: usize,
    /// How many steps it has survived.
    pub steps: usize,
    pairs: Vec<Pair>,
    values: Vec<u64>,
    random: Rng,
}

impl<'a> Relation<'a> {
    /// Begins from `state`, as corrected by `pairs`. Those must stay in one class.
    pub fn new(
        product: &'a Product<'a>,
        state: &[bool],
        pairs: Vec<Pair>,
        machines: &[&'a str],
    ) -> Self {
        let (mut state, mut settled) = (state.to_vec(), vec![false; state.len()]);
        for &Pair { verilog, netlist, inverted } in &pairs {
            match netlist {
                Some(flop) if !std::mem::replace(&mut settled[flop], true) => {
                    state[flop] = state[verilog] ^ inverted;
                }
                _ => state[verilog] = netlist.is_some_and(|flop| state[flop]) ^ inverted,
            }
        }
        let signal =
            |now: Lit, next: Lit, high| Signal { now: now ^ high, next: next ^ high, class: 0 };
        let flops = product.flops.iter().zip(&state);
        let mut signals: Vec<_> =
            flops.map(|(flop, &high)| signal(flop.value, flop.next, high)).collect();
        let (mut graph, registers) = (product.graph.clone(), product.registers());
        let machine = |&name: &&'a str| {
            let (bits, first) = (registers[name].clone(), signals.len());
            let (now, next): (Vec<_>, Vec<_>) =
                bits.iter().map(|&bit| (product.flops[bit].value, product.flops[bit].next)).unzip();
            let held = bits.iter().rev().fold(0, |code, &bit| 2 * code + usize::from(state[bit]));
            for code in 0..1 << bits.len() {
                signals.push(signal(
                    graph.spells(&now, code),
                    graph.spells(&next, code),
                    code == held,
                ));
            }
            Machine { name, bits, codes: first..signals.len() }
        };
        let machines = machines.iter().map(machine).collect();
        signals.push(signal(Lit::FALSE, Lit::FALSE, false));
        let mut values = vec![0; graph.size()];
        product
            .flops
            .iter()
            .zip(state)
            .for_each(|(flop, high)| values[flop.value.node()] = lanes(high));
        let random = Rng::with_seed(197);
        Self { product, graph, signals, machines, classes: 1, steps: 0, pairs, values, random }
    }

    pub fn constant_class(&self) -> usize {
        self.signals[self.signals.len() - 1].class
    }

    /// For each class, whether it holds any of `signals`.
    pub fn holds(&self, signals: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut holds = vec![false; self.classes];
        signals.into_iter().for_each(|signal| holds[self.signals[signal].class] = true);
        holds
    }

    /// Steps from random states that fit the classes, until that has stopped splitting them.
    pub fn explore(&mut self) -> Result<(), Mismatch> {
        let mut quiet = 0;
        while quiet < QUIET_STEPS {
            self.product.drive(&mut self.values, &mut self.random, self.steps / 8);
            self.values[self.product.reset.node()] = !sparse(&mut self.random, 5);
            // A quarter of the lanes run on undisturbed.
            let (disturbed, turn) = (0x7777_7777_7777_7777, self.random.u32(..64));
            self.disturb(|random, old| {
                old & !disturbed | leaning(random).rotate_left(turn) & disturbed
            });
            quiet = if self.step()? { 0 } else { quiet + 1 };
        }
        Ok(())
    }

    /// Steps from a counterexample, which gives each flop and input a value, and from its
    /// neighbours. Returns whether that split a class.
    pub fn learn(&mut self, counterexample: &[(Lit, u64)]) -> Result<bool, Mismatch> {
        for &(variable, value) in counterexample {
            self.values[variable.node()] = value ^ lanes(variable.is_inverted());
        }
        for bit in self.product.inputs.iter().flatten() {
            self.values[bit.node()] ^= sparse(&mut self.random, 4) << 1;
        }
        self.disturb(|random, old| old ^ sparse(random, 4) << 1);
        self.step()
    }

    /// Changes the value of each class that may take any: all but the constants and the machines'.
    fn disturb(&mut self, mut change: impl FnMut(&mut Rng, u64) -> u64) {
        let constant = [self.signals.len() - 1];
        let bound = self.holds(self.machines.iter().flat_map(Machine::signals).chain(constant));
        let mut changed = vec![None; self.classes];
        for &Signal { now, class, .. } in &self.signals[..self.product.flops.len()] {
            if !bound[class] {
                let old = now.of(&self.values);
                let new = *changed[class].get_or_insert_with(|| change(&mut self.random, old));
                self.values[now.node()] = new ^ lanes(now.is_inverted());
            }
        }
    }

    fn step(&mut self) -> Result<bool, Mismatch> {
        self.graph.simulate(&mut self.values);
        let (before, count) = (self.signals.clone(), self.classes);
        let next: Vec<_> = before.iter().map(|signal| signal.next.of(&self.values)).collect();
        self.split(&next);
        self.check(&before)?;
        self.product.clock(&mut self.values);
        self.steps += 1;
        Ok(self.classes > count)
    }

    /// Parts the signals of a class whose keys differ.
    fn split(&mut self, keys: &[u64]) {
        let (mut first, mut others) = (vec![None; self.classes], HashMap::new());
        for (signal, &key) in self.signals.iter_mut().zip(keys) {
            if *first[signal.class].get_or_insert(key) != key {
                let fresh = self.classes + others.len();
                signal.class = *others.entry((signal.class, key)).or_insert(fresh);
            }
        }
        self.classes += others.len();
    }

    /// Gives each group of paired flops a class of its own, which spares the search for the rare
    /// steps that tell them apart. A class that has flops without a pair is left to that search.
    pub fn separate_pairs(&mut self) {
        let mut groups = vec![0; self.signals.len()];
        for (index, pair) in self.pairs.iter().enumerate() {
            if let Some(flop) = pair.netlist {
                let known =
                    [groups[flop], groups[pair.verilog]].into_iter().find(|&group| group > 0);
                let group = known.unwrap_or(index as u64 + 1);
                (groups[flop], groups[pair.verilog]) = (group, group);
            }
        }
        let mut undecided = self.holds((0..groups.len()).filter(|&signal| groups[signal] == 0));
        undecided[self.constant_class()] = false;
        for (group, signal) in groups.iter_mut().zip(&self.signals) {
            *group = if undecided[signal.class] { 0 } else { *group };
        }
        self.split(&groups);
    }

    /// Classes only ever split, so a pair that has parted, or a netlist's flop left alone, is final.
    fn check(&self, before: &[Signal]) -> Result<(), Mismatch> {
        let Product { flops, verilog, netlist, .. } = self.product;
        let (mut reasons, mut blamed) = (Vec::new(), Vec::new());
        for pair in &self.pairs {
            let ours = self.signals[pair.verilog];
            let theirs = self.signals[pair.netlist.unwrap_or(self.signals.len() - 1)];
            let inverted = ours.now.is_inverted() != theirs.now.is_inverted();
            if ours.class != theirs.class || inverted != pair.inverted {
                let partner = match pair.netlist {
                    Some(flop) => format!("the netlist's {}", flops[flop].label),
                    None => format!("the constant {}", u8::from(pair.inverted)),
                };
                let name = &flops[pair.verilog].label;
                reasons.push(format!("register {name} can take another value than {partner}"));
                blamed.push(pair.verilog);
            }
        }
        let outputs = self.product.differing_outputs(&self.values);
        reasons.extend(outputs.map(|name| format!("output {name} can differ")));
        let partnered = self.holds(verilog.clone().chain(netlist.end..self.signals.len()));
        for flop in netlist.clone().filter(|&flop| !partnered[self.signals[flop].class]) {
            if self.pairs.iter().all(|pair| pair.netlist != Some(flop)) {
                let last = verilog.clone().filter(|&own| before[own].class == before[flop].class);
                let hint = match last.collect::<Vec<_>>()[..] {
                    [own] => {
                        format!("; it can take another value than register {}", flops[own].label)
                    }
                    _ => String::new(),
                };
                let name = &flops[flop].label;
                reasons
                    .push(format!("the netlist's {name} follows no register of the Verilog{hint}"));
            }
        }
        if reasons.is_empty() { Ok(()) } else { Err(Mismatch { reasons, blamed }) }
    }

    /// The machines of which the netlist holds something that is no bit of the Verilog's.
    pub fn recoded(&self) -> Vec<&'a str> {
        let plain = self.holds(self.product.verilog.clone().chain([self.signals.len() - 1]));
        let held = self.holds(self.product.netlist.clone());
        let is_recoded = |machine: &&Machine| {
            self.signals[machine.codes.clone()]
                .iter()
                .any(|code| held[code.class] && !plain[code.class])
        };
        self.machines.iter().filter(is_recoded).map(|machine| machine.name).collect()
    }
}
