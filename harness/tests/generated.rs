//! The committed Verilog is what the Bluespec gives.

use bluedael::Result;
use bluedael::bluespec::{Design, Packages};
use bluedael::parallel::{default_jobs, try_map};
use bluedael::testing::{Reach, have, matching};

fn designs(reach: Reach) -> Vec<Design> {
    matching(reach, |_| true).into_iter().map(Design::Core).chain([Design::Units]).collect()
}

fn assert_none(names: Vec<Option<&str>>) {
    let stale: Vec<_> = names.into_iter().flatten().collect();
    assert!(stale.is_empty(), "rtl/ does not match bsv/ for {stale:?}: run `make rtl`");
}

#[test]
fn rtl_was_made_from_these_sources() -> Result<()> {
    let packages = Packages::of_project()?;
    let stale = |design: &Design| Ok((!design.is_current(&packages)?).then(|| design.name()));
    assert_none(try_map(1, &designs(Reach::Every), stale)?);
    Ok(())
}

#[test]
fn bsc_gives_the_same_bytes() -> Result<()> {
    if have("bsc") {
        let packages = Packages::of_project()?;
        let differs = |design: &Design| {
            Ok((design.generate(&packages)? != design.committed()?).then(|| design.name()))
        };
        assert_none(try_map(default_jobs(), &designs(Reach::Generators), differs)?);
    }
    Ok(())
}

#[test]
fn an_edited_package_is_noticed_without_bsc() -> Result<()> {
    let (design, packages) = (Design::find("aes_round")?, Packages::of_project()?);
    let edited = packages.get("Field")?.text.replace("8'h1b", "8'h1d");
    assert!(design.is_current(&packages)?);
    assert!(!design.is_current(&packages.with("Field", edited))?);
    Ok(())
}
