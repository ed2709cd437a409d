//! The suite peripherals, held to the reference model and to `docs/suite.md` in both simulators.
//! Their five old modes are tried in `peripherals`.

/// Makes two tests of each scenario: one in Verilator, and one in Bluesim.
macro_rules! co_simulate {
    ($($scenario:ident $(if $bus:ident)?,)*) => {
        co_simulate!(in_verilator on Verilator: $($scenario $($bus)?,)*);
        co_simulate!(in_bluesim on Bluesim: $($scenario $($bus)?,)*);
    };
    ($module:ident on $backend:ident: $($scenario:ident $($bus:ident)?,)*) => {
        mod $module {
            $(#[test]
            fn $scenario() {
                let backend = bluedael::sim::Backend::$backend;
                crate::suite::simulate(backend, &[$(crate::peripherals::$bus)?], super::$scenario);
            })*
        }
    };
}

mod commands;
mod contexts;
mod guards;
mod limits;
mod malformed;
pub mod message;
mod messages;
mod ports;
mod proofs;
mod rig;

#[allow(dead_code, reason = "it has every field, used or not")]
pub mod map {
    include!(concat!(env!("CARGO_MANIFEST_DIR"), "/regs/register_map.rs"));
}

use bluedael::catalogue::Core;
use bluedael::sim::Backend;
use bluedael::{Result, testing};
use rig::Rig;

pub fn is_suite(core: &Core) -> bool {
    testing::has(core, "suite")
}

/// Runs a scenario on each suite peripheral that every one of `conditions` is true of.
fn simulate(
    backend: Backend,
    conditions: &[fn(&Core) -> bool],
    scenario: fn(&mut Rig) -> Result<()>,
) {
    if backend == Backend::Verilator || testing::have("bsc") {
        testing::each_core(
            |core| is_suite(core) && conditions.iter().all(|holds| holds(core)),
            |core| scenario(&mut Rig::open(core, backend)?),
        );
    }
}
