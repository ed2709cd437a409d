//! A core that takes GCM packets on AXI4-Stream: their format, what comes out for them, and the pins.

mod beat;
mod framer;
mod link;
mod reference;
#[doc(hidden)]
pub mod sample;

pub use beat::{Beat, IV_BYTES, Kind, Packet};
pub(crate) use framer::Framer;
pub use link::{Edge, Link};
pub use reference::reference;
