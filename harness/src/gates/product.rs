//! The Verilog and the netlist side by side on the same inputs, and simulating them in 64 lanes.

use std::collections::BTreeMap;
use std::ops::Range;

use fastrand::Rng;

use super::aig::{Aig, Lit};
use super::circuit::{Circuit, Flop};

/// The cycles of reset, and then of random inputs, with which [`Product::run_from_reset`] begins.
const RESET_CYCLES: usize = 8;
pub const RANDOM_CYCLES: usize = 128;

pub struct Product<'a> {
    pub graph: Aig,
    /// The Verilog's, then the netlist's. Everything else knows a flop by its index here.
    pub flops: Vec<&'a Flop>,
    pub verilog: Range<usize>,
    pub netlist: Range<usize>,
    /// The bits of each input, and the Verilog's undefined values, which are as free as an input.
    pub inputs: Vec<Vec<Lit>>,
    /// Active low.
    pub reset: Lit,
    /// Each output's name, and its value in the Verilog and in the netlist.
    pub outputs: Vec<(&'a str, Lit, Lit)>,
}

/// What a run from reset showed.
pub struct Run {
    /// Each flop's last value in one lane.
    pub state: Vec<bool>,
    /// The first output that differed, and how many cycles after reset.
    pub difference: Option<(String, usize)>,
}

impl<'a> Product<'a> {
    pub fn new(graph: Aig, verilog: &'a Circuit, netlist: &'a Circuit, reset: Lit) -> Self {
        let mut ports: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (name, &bit) in &verilog.inputs {
            ports.entry(name.split('[').next()).or_default().push(bit);
        }
        let undefined = verilog.undefined.iter().map(|(variable, _)| *variable).collect();
        let output = |(name, &own): (&'a String, &Lit)| (&**name, own, netlist.outputs[name]);
        let flops: Vec<_> = verilog.flops.iter().chain(&netlist.flops).collect();
        Self {
            graph,
            verilog: 0..verilog.flops.len(),
            netlist: verilog.flops.len()..flops.len(),
            flops,
            inputs: ports.into_values().chain([undefined]).collect(),
            reset,
            outputs: verilog.outputs.iter().map(output).collect(),
        }
    }

    /// The flops of each of the Verilog's registers.
    pub fn registers(&self) -> BTreeMap<&'a str, Vec<usize>> {
        let mut registers: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for index in self.verilog.clone().filter(|&index| !self.flops[index].register.is_empty()) {
            registers.entry(&*self.flops[index].register).or_default().push(index);
        }
        registers
    }

    /// Gives each input random values. For one `season`, a port keeps its leaning in each lane.
    pub fn drive(&self, values: &mut [u64], random: &mut Rng, season: usize) {
        for (index, port) in self.inputs.iter().enumerate() {
            let turn = Rng::with_seed((season << 16 | index) as u64).u32(..64);
            port.iter().for_each(|bit| values[bit.node()] = leaning(random).rotate_left(turn));
        }
    }

    /// Moves every flop on by one edge, from simulated values.
    pub fn clock(&self, values: &mut [u64]) {
        let next: Vec<_> = self.flops.iter().map(|flop| flop.next.of(values)).collect();
        self.flops.iter().zip(next).for_each(|(flop, next)| values[flop.value.node()] = next);
    }

    pub fn differing_outputs(&self, values: &[u64]) -> impl Iterator<Item = &'a str> {
        let outputs = self.outputs.iter().filter(|(_, a, b)| a.of(values) != b.of(values));
        outputs.map(|(name, ..)| *name)
    }

    /// Resets both from all zeros, and runs them on random inputs, so that most flops forget how they began.
    pub fn run_from_reset(&self) -> Run {
        let (mut values, mut random) = (vec![0; self.graph.size()], Rng::with_seed(197));
        let mut difference = None;
        for cycle in 0..RESET_CYCLES + RANDOM_CYCLES {
            self.drive(&mut values, &mut random, cycle / 64);
            values[self.reset.node()] = super::aig::lanes(cycle >= RESET_CYCLES);
            self.graph.simulate(&mut values);
            if cycle >= RESET_CYCLES && difference.is_none() {
                let output = self.differing_outputs(&values).next();
                difference = output.map(|name| (name.to_owned(), cycle - RESET_CYCLES));
            }
            self.clock(&mut values);
        }
        // The lane in which the most flops have left zero has the fewest that were never loaded.
        let state = |lane: u32| -> Vec<_> {
            self.flops.iter().map(|flop| flop.value.of(&values) >> lane & 1 == 1).collect()
        };
        let ones =
            |state: &Vec<bool>| state[self.verilog.clone()].iter().filter(|&&bit| bit).count();
        Run { state: (0..64).map(state).max_by_key(ones).unwrap_or_default(), difference }
    }
}

/// One in `2^odds` of its bits is set.
pub fn sparse(random: &mut Rng, odds: usize) -> u64 {
    (0..odds).fold(u64::MAX, |bits, _| bits & random.u64(..))
}

/// Even in half of the lanes, mostly low in a quarter and mostly high in the rest, so that a wide
/// comparison sometimes holds.
pub fn leaning(random: &mut Rng) -> u64 {
    const EVEN: u64 = 0x0f0f_3333_5555_00ff;
    const HIGH: u64 = 0x3030_4444_0a0a_0f00;
    random.u64(..) & EVEN | (sparse(random, 3) ^ HIGH) & !EVEN
}
