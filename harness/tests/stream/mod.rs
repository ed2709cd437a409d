//! The cores that take GCM packets, held to the reference model and to `docs/stream.md` in both
//! simulators.

/// Makes two tests of each scenario: one in Verilator, and one in Bluesim.
macro_rules! co_simulate {
    ($($scenario:ident,)*) => {
        co_simulate!(in_verilator on Verilator: $($scenario,)*);
        co_simulate!(in_bluesim on Bluesim: $($scenario,)*);
    };
    ($module:ident on $backend:ident: $($scenario:ident,)*) => {
        mod $module {
            $(#[test]
            fn $scenario() {
                crate::stream::simulate(bluedael::sim::Backend::$backend, super::$scenario);
            })*
        }
    };
}

mod cocotb;
mod commands;
mod examples;
mod keys;
mod malformed;
mod proofs;
mod random;
mod rates;
mod rig;
mod vectors;

use bluedael::Result;
use bluedael::catalogue::Core;
use bluedael::sim::Backend;
use bluedael::testing::{self, Reach};
use rig::Rig;

pub fn takes_packets(core: &Core) -> bool {
    testing::has(core, "packets")
}

fn simulate(backend: Backend, scenario: fn(&mut Rig) -> Result<()>) {
    let reach = match backend {
        Backend::Verilator => Reach::Sampled,
        Backend::Bluesim if testing::have("bsc") => Reach::Generators,
        Backend::Bluesim => return,
    };
    testing::each_within(reach, takes_packets, |core| scenario(&mut Rig::open(core, backend)?));
}
