//! The committed Bluespec is what the recipes make. Building a design also checks it on all inputs.

use bluedael_search::design::DESIGNS;
use bluedael_search::{emit, lut};

fn assert_shipped(package: &str, made: &str) {
    let path = format!("{}/../bsv/sbox/{package}.bsv", env!("CARGO_MANIFEST_DIR"));
    let shipped = std::fs::read_to_string(path).unwrap();
    assert!(
        shipped == made,
        "{package}.bsv is stale: run `cargo run -p bluedael-search --example sboxes write bsv/sbox`"
    );
}

#[test]
fn recipes_reproduce_the_gate_networks() {
    for design in &DESIGNS {
        assert_shipped(design.name, &emit::bluespec(design, &design.build(design.recipe)));
    }
}

#[test]
fn search_reproduces_the_lut_tower() {
    assert_shipped(lut::PACKAGE, &lut::bluespec());
}
