//! `docs/results.md` and its plot, made from the measurements stored in `results/`.

mod page;
mod plot;
mod store;

pub use page::{PAGE, PLOT, render};
pub use store::{Record, Store, verilog_sha256};
