//! Standaert's optimal pipeline search: from the deepest pipeline, register levels are removed for
//! as long as throughput per area improves.

mod levels;
mod score;
mod search;
mod text;

pub use levels::{Level, deepest};
pub use score::{AreaUnit, Score, Target};
pub use search::{Candidate, Path, search};
pub use text::{describe, progress_line};
