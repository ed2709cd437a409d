//! Maps a function over a slice on several threads, keeping the order.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, panic, thread};

use crate::Result;

/// `$BLUEDAEL_JOBS`, or else the number of processors.
pub fn default_jobs() -> usize {
    let chosen = env::var("BLUEDAEL_JOBS").ok().and_then(|jobs| jobs.parse().ok());
    chosen.or(thread::available_parallelism().ok()).map_or(1, NonZero::get)
}

pub fn map<T: Sync, U: Send>(jobs: usize, items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    try_map(jobs, items, |item| Ok(work(item))).expect("the work cannot fail")
}

/// As [`map`], but starts no more items once one has failed.
pub fn try_map<T: Sync, U: Send>(
    jobs: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    try_map_with(jobs, items, || Ok(()), |(), item| work(item))
}

/// As [`try_map`], giving each thread a state of its own, such as a simulator.
pub fn try_map_with<S, T: Sync, U: Send>(
    jobs: usize,
    items: &[T],
    open: impl Fn() -> Result<S> + Sync,
    work: impl Fn(&mut S, &T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let mut state = open()?;
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let mine = indices.take_while(|&index| index < items.len());
        mine.map(|index| Ok((index, work(&mut state, &items[index])?))).collect::<Result<Vec<_>>>()
    };
    let stop = |_: &_| next.store(items.len(), Ordering::Relaxed);
    let shares = thread::scope(|scope| {
        let count = jobs.max(1).min(items.len());
        let threads: Vec<_> =
            (0..count).map(|_| scope.spawn(|| worker().inspect_err(stop))).collect();
        let joined = threads.into_iter().map(|thread| thread.join());
        joined
            .map(|share| share.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect::<Result<Vec<_>>>()
    })?;
    let mut results: Vec<_> = shares.into_iter().flatten().collect();
    results.sort_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
