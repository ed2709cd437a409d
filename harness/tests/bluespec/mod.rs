//! The Bluespec library, as a user's own design imports it.

use bluedael::bluespec::{self, Packages, Target};
use bluedael::{Result, testing};

#[test]
fn a_design_for_the_first_release_still_compiles() -> Result<()> {
    if testing::have("bsc") {
        let design = include_str!("FirstRelease.bsv");
        let packages = Packages::of_project()?.with("FirstRelease", design);
        bluespec::compile(&packages, &["FirstRelease"], Target::Verilog)?;
    }
    Ok(())
}
