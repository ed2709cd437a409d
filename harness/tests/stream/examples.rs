//! The examples around the core. Each one's Makefile lints it and then simulates it.

use bluedael::Result;

use crate::peripherals::examples::passes;

#[test]
fn the_hold_back_example_passes() -> Result<()> {
    passes("hold_back")
}

#[test]
fn the_macsec_example_agrees_with_scapy() -> Result<()> {
    passes("macsec")
}
