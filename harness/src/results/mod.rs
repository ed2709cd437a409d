//! `docs/results.md` and its plot, made from the measurements stored in `results/`.

mod store;

pub use store::{Record, Store, verilog_sha256};
