//! The descent itself, for any way of scoring a configuration.

use serde::Serialize;

use super::{Level, Score, levels};
use crate::generate::Configuration;
use crate::{Result, parallel};

#[derive(Clone, Debug, Serialize)]
pub struct Candidate {
    /// How many levels fewer than the start it has.
    pub step: usize,
    /// The level that it lacks, of those that the last step's choice has.
    pub removed: Option<Level>,
    /// Whether the search went on from it.
    pub chosen: bool,
    pub name: String,
    /// Register levels in a round.
    pub levels: u64,
    pub configuration: Configuration,
    pub command: String,
    #[serde(flatten)]
    pub score: Score,
}

#[derive(Debug, Serialize)]
pub struct Path {
    /// In the order in which they were tried.
    pub candidates: Vec<Candidate>,
    pub winner: Candidate,
    /// False if the limit left a candidate untried.
    pub complete: bool,
}

/// Each step scores every way of removing one level, `jobs` at a time, and goes on from the best if
/// that beats what it has. The start is always scored, and at most `limit` candidates in all.
pub fn search(
    start: Configuration,
    limit: Option<usize>,
    jobs: usize,
    score: impl Fn(Configuration) -> Result<Score> + Sync,
) -> Result<Path> {
    let try_one = |step, removed, configuration: Configuration| {
        let name = configuration.default_name();
        Ok(Candidate {
            step,
            removed,
            chosen: false,
            levels: levels::count(configuration),
            configuration,
            command: configuration.command(&name),
            score: score(configuration).map_err(|error| error.within(&name))?,
            name,
        })
    };
    let mut winner = Candidate { chosen: true, ..try_one(0, None, start)? };
    let (mut candidates, mut complete) = (vec![winner.clone()], true);
    loop {
        let shallower = |level: Level| Some((level, level.removed_from(winner.configuration)?));
        let mut ways: Vec<_> = Level::ALL.into_iter().filter_map(shallower).collect();
        let room = limit.unwrap_or(usize::MAX).saturating_sub(candidates.len());
        complete &= ways.len() <= room;
        ways.truncate(room);
        let mut tried = parallel::try_map(jobs, &ways, |&(level, configuration)| {
            try_one(winner.step + 1, Some(level), configuration)
        })?;
        let best = tried
            .iter_mut()
            .filter(|candidate| candidate.score.efficiency > winner.score.efficiency)
            .max_by(|a, b| a.score.efficiency.total_cmp(&b.score.efficiency));
        let improved = best.is_some();
        if let Some(best) = best {
            best.chosen = true;
            winner = best.clone();
        }
        candidates.extend(tried);
        if !improved {
            return Ok(Path { candidates, winner, complete });
        }
    }
}
