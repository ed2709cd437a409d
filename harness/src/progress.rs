//! Progress on standard error. Bars show only on a terminal, and vanish when dropped.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Duration;

pub use indicatif::ProgressBar;
use indicatif::{MultiProgress, ProgressFinish, ProgressStyle};

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Counts `total` items; call `inc` on it, from any thread.
pub fn bar(label: impl Display, total: u64) -> ProgressBar {
    show(label, Some(total), "{prefix} [{bar:30}] {pos}/{len} {elapsed} {wide_msg}")
}

/// Counts bytes, towards a total if one is known.
pub fn bytes(label: impl Display, total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => "{prefix} [{bar:30}] {bytes}/{total_bytes}, {eta} left",
        None => "{spinner} {prefix} {bytes}",
    };
    show(label, total, template)
}

/// For work of unknown length.
pub fn spinner(label: impl Display) -> ProgressBar {
    show(label, None, "{spinner} {prefix} {elapsed} {wide_msg}")
}

/// A line that stays, on a terminal and in a log alike.
pub fn note(line: impl Display) {
    let _ = suspend(|| writeln!(io::stderr(), "{line}"));
}

/// Hides the bars while `action` writes to the terminal.
pub fn suspend<T>(action: impl FnOnce() -> T) -> T {
    BARS.suspend(action)
}

fn show(label: impl Display, total: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are constants");
    let bar = BARS.add(total.map_or_else(ProgressBar::no_length, ProgressBar::new));
    let bar = bar.with_style(style.progress_chars("=> ")).with_prefix(label.to_string());
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar.with_finish(ProgressFinish::AndClear)
}
