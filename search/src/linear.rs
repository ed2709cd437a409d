//! XOR networks for linear maps. A linear function is a mask: the set of sources that it sums.

use crate::cost::Goal;
use crate::network::{Network, Wire};

/// Boyar and Peralta's heuristic, on at most eight sources: keep adding the sum of two known masks
/// that brings the targets nearest. Returns the known masks, and the two addends of each new one.
fn shortest_program(sources: usize, targets: &[u8]) -> (Vec<u8>, Vec<[usize; 2]>) {
    let mut known: Vec<u8> = (0..sources).map(|i| 1 << i).collect();
    let mut depths = vec![0; sources];
    let mut steps = Vec::new();
    // How many known masks it takes to sum to each mask.
    let mut distances: Vec<u8> =
        (0..1usize << sources).map(|mask| mask.count_ones() as u8).collect();
    let mut missing = targets.to_vec();
    loop {
        let distance = |mask: u8| distances[usize::from(mask)];
        missing.retain(|&target| distance(target) > 1);
        if missing.is_empty() {
            return (known, steps);
        }
        // Among equal totals, uneven distances are better: some target is then nearly done.
        let badness = |&sum: &u8| -> u32 {
            let left = missing.iter().map(|&t| u32::from(distance(t).min(distance(t ^ sum) + 1)));
            left.map(|d| 256 * d - d * d).sum()
        };
        let sums = (0..distances.len()).map(|mask| mask as u8).filter(|&mask| distance(mask) == 2);
        let ready = missing.iter().copied().find(|&target| distance(target) == 2);
        let sum = ready.or_else(|| sums.min_by_key(badness)).expect("a missing target needs a sum");

        let halves = (0..known.len()).filter(|&a| distance(known[a] ^ sum) == 1);
        let pairs =
            halves.filter_map(|a| Some([a, known.iter().position(|&b| b == known[a] ^ sum)?]));
        let [a, b] =
            pairs.min_by_key(|&[a, b]| depths[a].max(depths[b])).expect("its distance is 2");
        known.push(sum);
        depths.push(depths[a].max(depths[b]) + 1);
        steps.push([a, b]);
        for mask in 0..distances.len() {
            distances[mask] = distances[mask].min(distances[mask ^ usize::from(sum)] + 1);
        }
    }
}

/// Adds gates for the given nonzero sums. There must be at most eight sources or eight sums.
pub fn xor_layer(network: &mut Network, goal: Goal, sources: &[Wire], sums: &[u32]) -> Vec<Wire> {
    if goal == Goal::Fast {
        return shallow_layer(network, sources, sums);
    }
    if sources.len() > 8 {
        return transposed_layer(network, sources, sums);
    }
    let targets: Vec<u8> = sums.iter().map(|&sum| sum as u8).collect();
    let (known, steps) = shortest_program(sources.len(), &targets);
    let mut wires = sources.to_vec();
    for [a, b] in steps {
        wires.push(network.xor(wires[a], wires[b]));
    }
    targets.iter().map(|target| wires[index_of(&known, target)]).collect()
}

/// A program for the transposed matrix, run backwards, computes the matrix itself.
fn transposed_layer(network: &mut Network, sources: &[Wire], sums: &[u32]) -> Vec<Wire> {
    let column = |source| mask(sums.len(), |row| sums[row] >> source & 1 == 1) as u8;
    let columns: Vec<u8> = (0..sources.len()).map(column).collect();
    let (known, steps) = shortest_program(sums.len(), &columns);
    let mut totals: Vec<Option<Wire>> = vec![None; known.len()];
    let mut add = |total: &mut Option<Wire>, wire| {
        *total = Some(total.map_or(wire, |t| network.xor(t, wire)))
    };
    for (column, &source) in columns.iter().zip(sources).filter(|&(&column, _)| column != 0) {
        add(&mut totals[index_of(&known, column)], source);
    }
    for (step, addends) in steps.iter().enumerate().rev() {
        if let Some(wire) = totals[sums.len() + step] {
            addends.iter().for_each(|&addend| add(&mut totals[addend], wire));
        }
    }
    totals[..sums.len()].iter().map(|total| total.expect("no sum is empty")).collect()
}

/// Paar's heuristic, within the least possible depth: keep adding the pair that most sums contain.
/// Terms of depths d can be summed in depth D while the total of their 2^d is at most 2^D.
fn shallow_layer(network: &mut Network, sources: &[Wire], sums: &[u32]) -> Vec<Wire> {
    let limit = sums.iter().map(|sum| sum.count_ones().next_power_of_two()).max().unwrap_or(1);
    let mut slack: Vec<u32> = sums.iter().map(|sum| limit - sum.count_ones()).collect();
    let mut wires = sources.to_vec();
    let mut sizes = vec![1u32; wires.len()];
    // The sums that still need each wire.
    let mut users: Vec<u32> =
        (0..wires.len()).map(|i| mask(sums.len(), |row| sums[row] >> i & 1 == 1)).collect();
    loop {
        let pairs = (0..wires.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let offers = pairs.filter(|&(a, b)| users[a] & users[b] != 0).map(|(a, b)| {
            let waste = sizes[a].abs_diff(sizes[b]);
            let able = if waste == 0 { !0 } else { mask(sums.len(), |row| slack[row] >= waste) };
            (users[a] & users[b] & able, waste, a, b)
        });
        let best = offers.min_by_key(|&(rows, waste, a, _)| (rows.count_zeros(), waste, sizes[a]));
        let Some((rows, waste, a, b)) = best else { break };
        (0..sums.len()).for_each(|row| slack[row] -= waste * (rows >> row & 1));
        users[a] ^= rows;
        users[b] ^= rows;
        users.push(rows);
        sizes.push(2 * sizes[a].max(sizes[b]));
        wires.push(network.xor(wires[a], wires[b]));
    }
    let only_term = |row: usize| users.iter().position(|rows| rows >> row & 1 == 1);
    (0..sums.len()).map(|row| wires[only_term(row).expect("no sum is empty")]).collect()
}

pub fn index_of<T: PartialEq>(items: &[T], item: &T) -> usize {
    items.iter().position(|other| other == item).expect("the item is listed")
}

/// The mask with bit i set where `has(i)`.
pub fn mask(width: usize, has: impl Fn(usize) -> bool) -> u32 {
    (0..width).map(|i| u32::from(has(i)) << i).sum()
}

/// The sum of the masks that `choice` selects.
pub fn combine(masks: &[u32], choice: u32) -> u32 {
    masks.iter().enumerate().fold(0, |sum, (i, mask)| sum ^ (mask * (choice >> i & 1)))
}

/// Every sum of `masks`, indexed by choice.
fn span(masks: &[u32]) -> Vec<u32> {
    let mut sums = vec![0];
    for mask in masks {
        (0..sums.len()).for_each(|i| sums.push(sums[i] ^ mask));
    }
    sums
}

/// Rewrites each of `masks` as a sum of `basis`.
pub fn in_basis(basis: &[u32], masks: &[u32]) -> Vec<u32> {
    let sums = span(basis);
    masks.iter().map(|mask| index_of(&sums, mask) as u32).collect()
}

/// The indices of a basis among `masks`, those of low rank first.
pub fn choose_basis(masks: &[u32], rank: impl FnMut(&usize) -> usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..masks.len()).collect();
    order.sort_by_cached_key(rank);
    let mut reduced: Vec<u32> = Vec::new();
    order.retain(|&i| {
        let rest = reduced.iter().fold(masks[i], |rest, row| rest.min(rest ^ row));
        reduced.extend((rest != 0).then_some(rest));
        rest != 0
    });
    order
}
