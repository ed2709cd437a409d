//! Runs the cases of many sheets, in parallel.

use super::{Answers, Case, Row, SchemeCase, Sheet};
use crate::catalogue::{AnyMode, Core};
use crate::cipher::{self, Cipher, Sealer};
use crate::{Result, Size, parallel, progress, sim};

/// A case in any mode.
#[derive(Clone, Copy)]
pub(super) enum AnyCase<'a> {
    Chained(&'a Case, Size),
    Scheme(&'a SchemeCase),
}

impl AnyCase<'_> {
    pub fn mode(self) -> AnyMode {
        match self {
            Self::Chained(case, _) => AnyMode::Mode(case.mode),
            Self::Scheme(case) => AnyMode::Scheme(case.scheme),
        }
    }

    /// Refuses, by name, what the core lacks.
    pub fn check(self, core: &Core) -> Result<()> {
        match self {
            Self::Chained(case, block) => case.check_as(block, core),
            Self::Scheme(case) => case.check(core),
        }
    }

    /// Whether the core's block cipher does not go the way that this needs.
    pub fn goes_the_other_way(self, core: &Core) -> bool {
        matches!(self, Self::Chained(case, _)
            if !core.directions.contains(&case.mode.cipher_direction(case.direction)))
    }

    /// Whether the core has its scheme, but takes no IV of its length.
    pub fn has_another_iv(self, core: &Core) -> bool {
        matches!(self, Self::Scheme(case)
            if core.schemes().contains(&case.scheme) && case.check(core).is_err())
    }

    pub fn blocks(self) -> u64 {
        match self {
            Self::Chained(case, block) => case.blocks_as(block),
            Self::Scheme(case) => case.blocks(),
        }
    }
}

/// Runs every case that the core supports, on `jobs` ciphers at once, the longest first.
pub fn run(
    core: &Core,
    sheets: &[Sheet],
    jobs: usize,
    open: impl Fn() -> Result<Box<dyn Cipher>> + Sync,
) -> Result<Vec<Answers>> {
    run_on(core, sheets, jobs, open, || cipher::open_sealer(core, &sim::Options::default()))
}

/// As [`run`], on simulations of the core.
pub(crate) fn simulate(
    core: &Core,
    sheets: &[Sheet],
    jobs: usize,
    options: &sim::Options,
) -> Result<Vec<Answers>> {
    run_on(
        core,
        sheets,
        jobs,
        || cipher::open(core, options),
        || cipher::open_sealer(core, options),
    )
}

/// A job opens a cipher, and a sealer for the schemes, only when it first needs one.
pub(crate) fn run_on(
    core: &Core,
    sheets: &[Sheet],
    jobs: usize,
    open_cipher: impl Fn() -> Result<Box<dyn Cipher>> + Sync,
    open_sealer: impl Fn() -> Result<Box<dyn Sealer>> + Sync,
) -> Result<Vec<Answers>> {
    let mut answers = Vec::new();
    let mut work = Vec::new();
    for (sheet, cases) in sheets.iter().map(Sheet::cases).enumerate() {
        answers.push(vec![None; cases.len()]);
        let supported = cases.into_iter().enumerate().filter(|(_, case)| case.check(core).is_ok());
        work.extend(supported.map(|(index, case)| (sheet, index, case)));
    }
    work.sort_by_key(|(.., case)| std::cmp::Reverse(case.blocks()));
    let blocks = work.iter().map(|(.., case)| case.blocks()).sum();
    let bar = progress::bar(format_args!("{} blocks", core.name), blocks);
    let answer =
        |(cipher, sealer): &mut _, &(sheet, _, case): &(usize, _, _)| -> Result<Vec<Row>> {
            let rows = match case {
                AnyCase::Chained(case, block) => {
                    let cipher = opened(cipher, &open_cipher)?.as_mut();
                    case.run_as(block, cipher, &|blocks| bar.inc(blocks))
                }
                AnyCase::Scheme(case) => {
                    let verdict = case.run(opened(sealer, &open_sealer)?.as_mut());
                    bar.inc(case.blocks());
                    verdict.map(|verdict| case.rows(verdict))
                }
            };
            rows.map_err(|error| error.within(&sheets[sheet].name))
        };
    let results = parallel::try_map_with(jobs, &work, || Ok((None, None)), answer)?;
    for ((sheet, index, _), rows) in work.into_iter().zip(results) {
        answers[sheet][index] = Some(rows);
    }
    Ok(answers)
}

fn opened<T>(place: &mut Option<T>, open: impl Fn() -> Result<T>) -> Result<&mut T> {
    match place {
        Some(opened) => Ok(opened),
        None => Ok(place.insert(open()?)),
    }
}
