//! The bus side of an APB or AXI peripheral: its driver, and the rates measured through it.

pub use crate::drivers::host::{Access, Beat, Host, Noise, Reply, Streams, registers};
pub use crate::timing::peripheral::{Rate, rates};
