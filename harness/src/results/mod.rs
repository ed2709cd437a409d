//! The measurements stored in `results/`, and their uses: `docs/results.md`, and choosing a core.

mod need;
mod page;
mod plot;
mod store;

pub use need::{Choice, Need, Offer};
pub use page::{PAGE, PLOT, render};
pub(crate) use store::figures_of;
pub use store::{Record, Store, verilog_sha256};
