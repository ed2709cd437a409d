//! And-inverter graphs: building, simulating, copying and writing them.

use std::collections::HashMap;
use std::ops::{BitXor, Not};

/// A node, or its complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

impl Lit {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn node(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_inverted(self) -> bool {
        self.0 & 1 == 1
    }

    /// Its value in each of 64 lanes, given every node's.
    pub fn of(self, values: &[u64]) -> u64 {
        values[self.node()] ^ lanes(self.is_inverted())
    }
}

/// One value in all 64 lanes.
pub fn lanes(value: bool) -> u64 {
    if value { u64::MAX } else { 0 }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        self ^ true
    }
}

impl BitXor<bool> for Lit {
    type Output = Self;

    fn bitxor(self, invert: bool) -> Self {
        Self(self.0 ^ u32::from(invert))
    }
}

#[derive(Clone)]
pub struct Aig {
    /// Each node's operands, which come before it. Node 0 is false, and the others without are variables.
    nodes: Vec<Option<(Lit, Lit)>>,
    known: HashMap<(Lit, Lit), Lit>,
}

impl Aig {
    pub fn new() -> Self {
        Self { nodes: vec![None], known: HashMap::new() }
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn variable(&mut self) -> Lit {
        self.nodes.push(None);
        Lit(2 * (self.nodes.len() as u32 - 1))
    }

    pub fn variables(&self) -> impl Iterator<Item = Lit> {
        (1..self.size()).filter(|&node| self.nodes[node].is_none()).map(|node| Lit(2 * node as u32))
    }

    pub fn and(&mut self, a: Lit, b: Lit) -> Lit {
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        if low == Lit::FALSE || low == !high {
            return Lit::FALSE;
        } else if low == Lit::TRUE || low == high {
            return high;
        }
        *self.known.entry((low, high)).or_insert_with(|| {
            self.nodes.push(Some((low, high)));
            Lit(2 * (self.nodes.len() as u32 - 1))
        })
    }

    pub fn or(&mut self, a: Lit, b: Lit) -> Lit {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        self.mux(a, !b, b)
    }

    pub fn mux(&mut self, select: Lit, high: Lit, low: Lit) -> Lit {
        match (high, low) {
            _ if high == low => high,
            (Lit::TRUE, _) => self.or(select, low),
            (_, Lit::TRUE) => self.or(!select, high),
            _ => {
                let (high, low) = (self.and(select, high), self.and(!select, low));
                self.or(high, low)
            }
        }
    }

    /// Whether `bits`, least significant first, spell `code`.
    pub fn spells(&mut self, bits: &[Lit], code: usize) -> Lit {
        let bits = bits.iter().enumerate();
        bits.fold(Lit::TRUE, |all, (index, &bit)| self.and(all, bit ^ (code >> index & 1 == 0)))
    }

    /// Fills in each node's value from those of the variables.
    pub fn simulate(&self, values: &mut [u64]) {
        // Written out, because an unoptimised build spends most of a proof here.
        let (nodes, mut node) = (self.nodes.as_slice(), 0);
        while node < nodes.len() {
            if let Some((Lit(a), Lit(b))) = nodes[node] {
                values[node] = (values[(a >> 1) as usize] ^ (-((a & 1) as i64)) as u64)
                    & (values[(b >> 1) as usize] ^ (-((b & 1) as i64)) as u64);
            }
            node += 1;
        }
    }

    /// For each node, whether any of `roots` is made from it.
    pub fn cone(&self, roots: &[Lit]) -> Vec<bool> {
        let mut used = vec![false; self.size()];
        roots.iter().for_each(|root| used[root.node()] = true);
        for node in (0..self.size()).rev() {
            if let (true, Some((a, b))) = (used[node], self.nodes[node]) {
                (used[a.node()], used[b.node()]) = (true, true);
            }
        }
        used
    }

    /// Builds another graph's `roots` here, with the `given` values for its variables, and new
    /// variables for the rest.
    pub fn copy(&mut self, from: &Self, given: &[(Lit, Lit)], roots: &[Lit]) -> Vec<Lit> {
        let mut copies = vec![None; from.size()];
        copies[0] = Some(Lit::FALSE);
        for &(variable, value) in given {
            copies[variable.node()] = Some(value ^ variable.is_inverted());
        }
        let copy_of = |copies: &[Option<Lit>], lit: Lit| {
            copies[lit.node()].expect("operands come first") ^ lit.is_inverted()
        };
        for (node, used) in from.cone(roots).into_iter().enumerate() {
            if used && copies[node].is_none() {
                copies[node] = Some(match from.nodes[node] {
                    Some((a, b)) => self.and(copy_of(&copies, a), copy_of(&copies, b)),
                    None => self.variable(),
                });
            }
        }
        roots.iter().map(|&root| copy_of(&copies, root)).collect()
    }

    /// A binary AIGER file, whose inputs `x[0]`, `x[1]`... are all the variables.
    pub fn aiger(&self, outputs: &[Lit]) -> Vec<u8> {
        let used = self.cone(outputs);
        let gates: Vec<_> = (0..self.size())
            .filter(|&node| used[node])
            .filter_map(|node| Some((node, self.nodes[node]?)))
            .collect();
        let inputs: Vec<_> = self.variables().map(Lit::node).collect();
        let mut numbers = vec![0; self.size()];
        for (index, &node) in inputs.iter().chain(gates.iter().map(|(node, _)| node)).enumerate() {
            numbers[node] = 2 * (index + 1);
        }
        let number = |lit: Lit| numbers[lit.node()] + usize::from(lit.is_inverted());
        let (i, o, a) = (inputs.len(), outputs.len(), gates.len());
        let mut file = format!("aig {} {i} 0 {o} {a}\n", i + a).into_bytes();
        outputs.iter().for_each(|&output| file.extend(format!("{}\n", number(output)).bytes()));
        for (node, (a, b)) in gates {
            let (high, low) = (number(a).max(number(b)), number(a).min(number(b)));
            for mut delta in [numbers[node] - high, high - low] {
                while delta >= 0x80 {
                    file.push(delta as u8 | 0x80);
                    delta >>= 7;
                }
                file.push(delta as u8);
            }
        }
        (0..i).for_each(|index| file.extend(format!("i{index} x[{index}]\n").bytes()));
        (0..o).for_each(|index| file.extend(format!("o{index} y[{index}]\n").bytes()));
        file
    }
}
