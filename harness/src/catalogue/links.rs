//! The pairs of engines whose equivalence links them all.

use super::{Core, Entry, find, listed};
use crate::{Result, refused};

pub type Pair = [&'static Core; 2];

/// Each listed engine but one, after the engine that its entry names as `equivalent`.
pub fn all() -> Result<Vec<Pair>> {
    let engines = Entry::all()?.filter(|(_, core)| core.is_engine() && core.listed);
    link(engines.map(|(entry, core)| (core, entry.equivalent.as_deref())).collect())
}

/// Grows a tree from the first engine that names no other, and refuses any that it never reaches.
fn link(mut rest: Vec<(&'static Core, Option<&str>)>) -> Result<Vec<Pair>> {
    let root = rest.iter().position(|(_, peer)| peer.is_none());
    let mut reached: Vec<_> =
        root.map(|root| rest.remove(root).0.name.as_str()).into_iter().collect();
    let mut pairs = Vec::new();
    while let Some(next) =
        rest.iter().position(|(_, peer)| peer.is_some_and(|peer| reached.contains(&peer)))
    {
        let (core, peer) = rest.remove(next);
        pairs.push([find(peer.unwrap_or_default())?, core]);
        reached.push(&core.name);
    }
    if rest.is_empty() {
        return Ok(pairs);
    }
    let apart: Vec<_> = rest.iter().map(|(core, _)| core.name.as_str()).collect();
    Err(refused!(
        "no chain of `equivalent` in the catalogue links the others to {}",
        apart.join(", ")
    ))
}

/// The first engine of each generator, against that one of them which is quickest to prove.
pub fn generators() -> Result<Vec<Pair>> {
    let mut firsts: Vec<&Core> = Vec::new();
    for core in listed()?.into_iter().filter(|core| core.is_engine()) {
        if firsts.iter().all(|first| first.generator != core.generator) {
            firsts.push(core);
        }
    }
    firsts.sort_by_key(|core| (core.timing.len() * core.directions.len(), core.timing[0].latency));
    Ok(firsts.iter().skip(1).map(|&core| [firsts[0], core]).collect())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn distinct<'a>(cores: &[&'a Core], word: fn(&'a Core) -> &'a str) -> BTreeSet<&'a str> {
        cores.iter().copied().map(word).collect()
    }

    #[test]
    fn the_pairs_link_every_engine_and_every_generator() -> Result<()> {
        let engines: Vec<_> = listed()?.into_iter().filter(|core| core.is_engine()).collect();
        let (all, sample) = (all()?, generators()?);
        let [names, generators]: [fn(&Core) -> &str; 2] = [|c| &c.name, |c| &c.generator];
        assert_eq!(distinct(&all.concat(), names), distinct(&engines, names));
        assert_eq!(distinct(&sample.concat(), generators), distinct(&engines, generators));
        for [a, b] in all.into_iter().chain(sample) {
            assert!(a.directions.iter().any(|way| b.directions.contains(way)), "{}", b.name);
        }
        Ok(())
    }

    #[test]
    fn an_engine_that_is_left_out_is_named() -> Result<()> {
        let [a, b, c] = ["aes_round", "aes_cell4", "aes_unrolled"].map(|name| find(name).unwrap());
        assert_eq!(link(vec![(c, Some(&b.name)), (b, Some(&a.name)), (a, None)])?.len(), 2);
        for peer in [None, Some("aes_unrolled"), Some("nothing")] {
            let error = link(vec![(a, None), (b, Some(&a.name)), (c, peer)]).unwrap_err();
            assert!(error.to_string().ends_with("to aes_unrolled"), "{error}");
        }
        Ok(())
    }
}
