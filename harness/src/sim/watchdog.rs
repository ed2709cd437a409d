//! Ends the command if a simulator inside this process never returns from a cycle.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use crate::cleanup;

/// Counts entries to and exits from the simulator, so the count is odd while it runs.
pub struct Watchdog(Arc<AtomicU64>);

impl Watchdog {
    pub fn start(simulator: &'static str) -> Self {
        let count = Arc::new(AtomicU64::new(0));
        let (watched, limit) = (Arc::downgrade(&count), super::patience());
        // Counting naps, not reading a clock, forgives a command that was suspended.
        thread::spawn(move || {
            let (mut last, mut naps) = (0, 0);
            while let Some(count) = watched.upgrade().map(|count| count.load(Relaxed)) {
                naps = if count == last && count % 2 == 1 { naps + 1 } else { 0 };
                if naps > limit {
                    cleanup::abort(
                        &format!("{simulator} hangs: one cycle has taken over {limit} s"),
                        1,
                    );
                }
                last = count;
                thread::sleep(Duration::from_secs(1));
            }
        });
        Self(count)
    }

    #[inline]
    pub fn watch<T>(&mut self, call: impl FnOnce() -> T) -> T {
        let count = self.0.load(Relaxed);
        self.0.store(count + 1, Relaxed);
        let result = call();
        self.0.store(count + 2, Relaxed);
        result
    }
}
