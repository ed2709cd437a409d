//! Asks ABC whether pairs of signals are equal for all values of the variables.

use std::time::Instant;

use regex::Regex;

use super::aig::{Aig, Lit, lanes};
use crate::output::{self, Scratch};
use crate::{Result, failed, process, tools};

/// `None` if each pair is equal. Otherwise every node's value, in all lanes, where one is not.
pub fn counterexample(
    graph: &Aig,
    pairs: &[(Lit, Lit)],
    deadline: Instant,
) -> Result<Option<Vec<u64>>> {
    let (left, right): (Vec<_>, Vec<_>) = pairs.iter().copied().filter(|(a, b)| a != b).unzip();
    if left.is_empty() {
        return Ok(None);
    }
    let mut values = vec![0; graph.size()];
    let differs = |values: &mut [u64]| {
        graph.simulate(values);
        pairs.iter().any(|(a, b)| a.of(values) != b.of(values))
    };
    if differs(&mut values) {
        return Ok(Some(values));
    }

    // Two files, because `&cec -m` has called a wrong miter with many outputs equivalent.
    let work = Scratch::new()?;
    output::write(work.path().join("a.aig"), graph.aiger(&left))?;
    output::write(work.path().join("b.aig"), graph.aiger(&right))?;
    let mut abc = tools::command("yosys-abc")?;
    abc.current_dir(work.path()).args(["-s", "-c", "&cec a.aig b.aig"]);
    let said = process::capture(&mut abc, deadline.saturating_duration_since(Instant::now()))?;
    if said.status.is_none() {
        return Err(failed!("ABC ran out of time; --timeout gives it more"));
    }
    let says = |verdict| said.stdout.lines().any(|line| line.starts_with(verdict));
    if said.success() && says("Networks are equivalent") && !says("Networks are NOT") {
        return Ok(None);
    }
    let pattern = Regex::new(r"INPUT: x(?:\[0\])? = \d+'h([0-9A-Fa-f]+)").expect("a valid pattern");
    if let Some(found) = pattern.captures(&said.stdout) {
        let digits = found[1].chars().rev().filter_map(|digit| digit.to_digit(16));
        let bits = digits.flat_map(|digit| (0..4).map(move |bit| digit >> bit & 1 == 1));
        graph.variables().zip(bits).for_each(|(lit, bit)| values[lit.node()] = lanes(bit));
    }
    match differs(&mut values) {
        true => Ok(Some(values)),
        false => Err(failed!("ABC gave neither a proof nor a counterexample:\n{}", said.tail())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_input_in_2_to_the_300_is_found_among_many_equal_outputs() -> Result<()> {
        let mut graph = Aig::new();
        let x: Vec<_> = (0..300).map(|_| graph.variable()).collect();
        let mut pairs = Vec::new();
        for three in x.windows(3) {
            let (ab, bc) = (graph.xor(three[0], three[1]), graph.xor(three[1], three[2]));
            pairs.push((graph.xor(ab, three[2]), graph.xor(three[0], bc)));
        }
        let deadline = Instant::now() + process::minutes(5);
        assert_eq!(counterexample(&graph, &pairs, deadline)?, None);

        let wanted = |index: usize| index % 7 < 3;
        let rare = (0..300).fold(Lit::TRUE, |all, i| graph.and(all, x[i] ^ !wanted(i)));
        pairs[200].1 = graph.xor(pairs[200].1, rare);
        let values = counterexample(&graph, &pairs, deadline)?.unwrap();
        assert!((0..300).all(|index| x[index].of(&values) == lanes(wanted(index))));
        Ok(())
    }
}
