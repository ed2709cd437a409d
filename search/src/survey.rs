//! The search for a design's best recipe: hill climbs over towers, then a knockout by annealing.

use crate::cost::{Goal, figures};
use crate::design::{Design, Recipe};
use crate::draft::{Draft, Ways};
use crate::network::{Network, Wire};
use crate::random::Random;
use crate::tower::Tower;

const CLIMBS: usize = 48;
/// How many recipes enter each round, and the annealing steps that each gets.
const ROUNDS: [(usize, u32); 3] = [(32, 20_000), (12, 80_000), (6, 300_000)];

pub struct Entrant {
    pub recipe: Recipe,
    pub pieces: Vec<Network>,
    pub cost: u32,
}

/// The area of a draft without its inverter. Long sums are deep, so they count against a fast one.
fn estimate(design: &Design, genes: u64) -> Option<u32> {
    let tower = Tower::new(genes)?;
    let no_inverter =
        Network { outputs: (0..9).map(|i| Wire::of(i % 4)).collect(), ..Network::new(4) };
    let area = figures(&Draft::new(&tower, &no_inverter, design.ways, design.cuts).network).thirds;
    if design.goal == Goal::Small {
        return Some(area);
    }
    let excess = |sums: &[u32], free: u32| -> u32 {
        sums.iter().map(|sum| sum.count_ones().saturating_sub(free)).sum()
    };
    let depth = |&direction: &usize| {
        excess(&tower.forms[direction], 4) * 3 + excess(&tower.direct_outputs(direction), 6)
    };
    Some(area + design.ways.directions().iter().map(depth).sum::<u32>())
}

/// Changes one gene at a time, and keeps what is no worse.
fn climb(design: &Design, random: &mut Random) -> (u32, u64) {
    let mut best = (u32::MAX, random.word());
    for _ in 0..if design.ways == Ways::Both { 1500 } else { 600 } {
        let genes = best.1 ^ (random.word() & 0xff << (8 * random.below(8)));
        if let Some(estimate) = estimate(design, genes).filter(|&estimate| estimate <= best.0) {
            best = (estimate, genes);
        }
    }
    best
}

/// The last round's entrants, the cheapest first.
pub fn survey(design: &Design, seed: u64) -> Vec<Entrant> {
    let mut random = Random(seed);
    let mut climbs: Vec<_> = (0..CLIMBS).map(|_| climb(design, &mut random)).collect();
    climbs.sort();
    let mut towers: Vec<u64> = climbs.into_iter().map(|(_, genes)| genes).collect();
    let mut entrants = Vec::new();
    for (count, steps) in ROUNDS {
        let enter = |&tower: &u64| {
            let recipe = Recipe { tower, seed, steps };
            let pieces = design.build(recipe);
            Entrant {
                recipe,
                cost: pieces.iter().map(|piece| design.goal.cost(piece)).sum(),
                pieces,
            }
        };
        entrants = towers.iter().take(count).map(enter).collect();
        entrants.sort_by_key(|entrant| entrant.cost);
        towers = entrants.iter().map(|entrant| entrant.recipe.tower).collect();
    }
    entrants
}
