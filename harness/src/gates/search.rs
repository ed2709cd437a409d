//! Tries one kind of relation after another, the cheapest first, until one is proved.

use std::collections::BTreeSet;
use std::time::Instant;

use super::Pairing;
use super::induction::{self, SETTLING_EDGES};
use super::pairs::{self, Pair};
use super::product::Product;
use super::relation::{Mismatch, QUIET_STEPS, Relation};
use crate::{Result, failed};

/// The widest register that is taken for a state machine when its name points to it, and when nothing does.
const NAMED_MACHINE_BITS: usize = 8;
const GUESSED_MACHINE_BITS: usize = 4;

/// The steps of an attempt whose induction step was proved.
const BASE_CASE: usize = usize::MAX;

/// How far an attempt got, and what stopped it.
struct Failure {
    steps: usize,
    mismatch: Mismatch,
}

struct Search<'a> {
    product: &'a Product<'a>,
    state: &'a [bool],
    by_hand: &'a [Pair],
    deadline: Instant,
}

/// The relation that was proved, or else the reasons of the attempt that came nearest.
pub fn search<'a>(
    product: &'a Product<'a>,
    state: &'a [bool],
    by_hand: &'a [Pair],
    deadline: Instant,
) -> Result<Result<Pairing, Vec<String>>> {
    let search = Search { product, state, by_hand, deadline };
    let registers = product.registers();
    let up_to = |bits: usize| {
        let small = registers.iter().filter(move |(_, flops)| (2..=bits).contains(&flops.len()));
        small.map(|(name, _)| *name)
    };
    let mut named = pairs::by_name(product);
    named.retain(|pair| {
        by_hand.iter().all(|hand| hand.verilog != pair.verilog && hand.netlist != pair.netlist)
    });

    let mut failures = Vec::new();
    if !named.is_empty() {
        let widened = pairs::widened(product);
        let mut machines: BTreeSet<_> =
            up_to(NAMED_MACHINE_BITS).filter(|name| widened.contains(name)).collect();
        loop {
            let failure = match search.attempt(&named, &Vec::from_iter(machines.clone()))? {
                Ok(pairing) => return Ok(Ok(pairing)),
                Err(failure) => failure,
            };
            let count = machines.len();
            let is_blamed = |flop: &usize| failure.mismatch.blamed.contains(flop);
            machines.extend(
                up_to(NAMED_MACHINE_BITS).filter(|name| registers[name].iter().any(is_blamed)),
            );
            if machines.len() == count {
                let is_loose = |flop: &usize| named.iter().all(|pair| pair.verilog != *flop);
                machines.extend(
                    up_to(GUESSED_MACHINE_BITS).filter(|name| registers[name].iter().any(is_loose)),
                );
            }
            failures.push(failure);
            if machines.len() == count {
                break;
            }
        }
    }
    // Names can mislead, but where most flops have one they explain a failure best.
    let names_explain = 2 * named.len() > product.netlist.len();
    for machines in [Vec::new(), up_to(GUESSED_MACHINE_BITS).collect()] {
        match search.attempt(&[], &machines)? {
            Ok(pairing) => return Ok(Ok(pairing)),
            Err(failure) if names_explain && failure.steps < BASE_CASE => {}
            Err(failure) => failures.push(failure),
        }
    }
    // A wrong register lasts a few steps longer when it is taken for a recoded one, and then another is blamed.
    let margin = if names_explain { QUIET_STEPS } else { 1 };
    let nearest = failures.into_iter().rev().max_by_key(|failure| failure.steps / margin);
    Ok(Err(nearest.map(|failure| failure.mismatch.reasons).unwrap_or_default()))
}

impl<'a> Search<'a> {
    fn attempt(&self, named: &[Pair], machines: &[&'a str]) -> Result<Result<Pairing, Failure>> {
        let Self { product, deadline, .. } = *self;
        let is_plain = |pair: &&Pair| !machines.contains(&&*product.flops[pair.verilog].register);
        let pairs = self.by_hand.iter().chain(named.iter().filter(is_plain)).copied().collect();
        let mut relation = Relation::new(product, self.state, pairs, machines);
        if let Err(mismatch) = self.close(&mut relation)? {
            return Ok(Err(Failure { steps: relation.steps, mismatch }));
        }
        // What was learnt of a register that is not recoded would only be more for reset to set up.
        let recoded = relation.recoded();
        if recoded.len() < machines.len()
            && let Ok(pairing) = self.attempt(named, &recoded)?
        {
            return Ok(Ok(pairing));
        }
        Ok(match induction::base(&relation, deadline)? {
            Ok(edges) => Ok(describe(&relation, edges)),
            Err(signals) => {
                let classes = relation.holds(signals);
                let flops =
                    product.netlist.clone().filter(|&flop| classes[relation.signals[flop].class]);
                let labels: Vec<_> =
                    flops.take(4).map(|flop| &*product.flops[flop].label).collect();
                let reason = format!(
                    "the base case fails: the proof needs the netlist's {} to agree with one another or hold a fixed value, \
                     and {SETTLING_EDGES} edges of reset do not bring that about",
                    if labels.is_empty() { "flops".to_owned() } else { labels.join(", ") }
                );
                let mismatch = Mismatch { reasons: vec![reason], blamed: Vec::new() };
                Err(Failure { steps: BASE_CASE, mismatch })
            }
        })
    }

    /// Splits the relation's classes until its induction step is proved.
    fn close(&self, relation: &mut Relation) -> Result<Result<(), Mismatch>> {
        let mut explored = relation.explore();
        if explored.is_ok() {
            relation.separate_pairs();
            explored = relation.explore();
        }
        while explored.is_ok() {
            let Some(counterexample) = induction::step(relation, self.deadline)? else {
                break;
            };
            explored = match relation.learn(&counterexample) {
                Ok(false) => return Err(failed!("a counterexample did not replay in simulation")),
                Ok(true) => relation.explore(),
                Err(mismatch) => Err(mismatch),
            };
        }
        Ok(explored)
    }
}

fn describe(relation: &Relation, settling_edges: usize) -> Pairing {
    let Product { verilog, netlist, .. } = relation.product;
    let (signals, constant) = (&relation.signals, relation.constant_class());
    let mut members = vec![(Vec::new(), 0); relation.classes];
    verilog.clone().for_each(|flop| members[signals[flop].class].0.push(flop));
    netlist.clone().for_each(|flop| members[signals[flop].class].1 += 1);
    let (constants, _) = std::mem::take(&mut members[constant]);
    let is_inverted = |flop: &usize| {
        let partners = &members[signals[*flop].class].0;
        let differs =
            |own: &usize| signals[*own].now.is_inverted() != signals[*flop].now.is_inverted();
        !partners.is_empty() && partners.iter().all(differs)
    };
    let held = members.iter().filter(|(_, copies)| *copies > 0);
    Pairing {
        reset_edges: settling_edges + 1,
        verilog_flops: verilog.len(),
        netlist_flops: netlist.len(),
        inverted: netlist.clone().filter(is_inverted).count(),
        merged: held.map(|(own, copies)| own.len().saturating_sub(*copies)).sum(),
        constant: constants.len(),
        recoded: relation.recoded().into_iter().map(str::to_owned).collect(),
    }
}
