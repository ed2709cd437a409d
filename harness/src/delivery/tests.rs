//! What a delivery of a suite peripheral has beyond the others, with no proof or synthesis run.

use serde_json::json;

use super::contents::Contents;
use super::manifest::{self, Additions};
use super::{Files, Manifest, Trace, claims, datasheet, evidence};
use crate::catalogue::{Bus, Core};
use crate::output::{self, Scratch};
use crate::rtl::Rtl;
use crate::timing::SchemeCycles;
use crate::{Result, Size, measure, sim, testing, vectors};

fn is_suite(core: &Core) -> bool {
    !core.schemes().is_empty()
}

#[test]
fn the_vectors_of_every_scheme_pass_and_are_checked_again() {
    testing::each_core(
        |core| is_suite(core) && core.bus == Some(Bus::Axi),
        |core| {
            let core = &Core { key_bits: vec![Size::Bits256], ..core.clone() };
            let simulation = sim::Options::default();
            let sheets = vectors::scheme_suites(core)?;
            let (reports, texts) = evidence::run_sheets(core, &sheets, &simulation, 1)?;
            assert_eq!(reports.len(), 10);
            for (name, line) in
                [("GCMDecrypt", "FAIL"), ("CCMDecrypt", "Result = Fail"), ("CMACVer", "Result = F")]
            {
                let (text, name) = (&texts[&format!("{name}256.rsp")], format!("{name}256.rsp"));
                let report = reports.iter().find(|report| report.file == name).unwrap();
                assert_eq!(
                    2 * text.lines().filter(|one| *one == line).count(),
                    report.cases,
                    "{name}"
                );
            }

            let check = |reports: &[_], edit: fn(&str) -> String| {
                let file =
                    |(name, text): (_, &String)| (format!("vectors/{name}"), edit(text).into());
                let files: Files = texts.iter().map(file).collect();
                claims::check_vectors(
                    reports,
                    core,
                    &Contents { files, unlisted: Vec::new() },
                    &simulation,
                )
            };
            check(&reports, str::to_owned)?;
            let without_xts = check(&reports[..8], str::to_owned).unwrap_err();
            assert!(without_xts.to_string().contains("no vectors for xts"), "{without_xts}");
            let one_of_each = [0, 2, 4, 7, 8].map(|index| reports[index].clone());
            let edited = check(&one_of_each, |text| text.replace("Result = F", "Result = P"));
            assert!(edited.unwrap_err().to_string().contains("but the core rejects it"));
            Ok(())
        },
    );
}

#[test]
fn the_manifest_and_the_datasheet_have_the_schemes() {
    testing::each_core(is_suite, |core| -> Result<()> {
        let (rtl, simulation) = (Rtl::shipped(core)?, sim::Options::default());
        let mut figures = json!(measure::simulate(core, &simulation)?);
        figures["asic"] = json!({ "area": { "ge": 1 } });
        let manifest: Manifest = serde_json::from_value(json!({
            "format": manifest::FORMAT, "version": manifest::VERSION, "core": core.name, "top": core.top(),
            "bluedael": "", "rtl_edited": false, "tools": {}, "files": {},
            "results": { "proofs": [], "vectors": [], "simulations": [], "figures": figures },
        }))
        .unwrap();
        let additions = Additions::new(core, Vec::new(), SchemeCycles::measure(core, &simulation)?);
        let folder = Scratch::new()?;
        output::write(folder.path().join(manifest::FILE), manifest::text(&manifest, &additions))?;
        assert_eq!(manifest::read_whole(folder.path())?.1, additions);

        let trace = Trace::record(core, &rtl)?;
        let page = datasheet::with_additions(
            core,
            &rtl,
            (&manifest, &additions),
            &trace,
            &Default::default(),
        )?;
        for words in [
            "CTR, GCM, GMAC, CCM, CMAC, XTS",
            "<strong>GCM and CCM release plaintext before its tag is checked.",
            "<td>XTS decrypt</td>",
            "<h3>A message: GCM encrypt",
        ] {
            assert!(page.contains(words), "{}: {words}", core.name);
        }
        assert!(!page.contains("Nothing here authenticates"));
        Ok(())
    });
}
