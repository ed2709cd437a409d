//! What only some cores' deliveries have, with no core proved or synthesized.

use serde_json::json;

use super::contents::Contents;
use super::manifest::{self, Additions};
use super::{Files, Manifest, Trace, claims, datasheet, evidence};
use crate::catalogue::{Bus, Core};
use crate::output::{self, Scratch};
use crate::rtl::Rtl;
use crate::testing::Reach;
use crate::timing::SchemeCycles;
use crate::{Result, Size, measure, sim, testing, vectors};

fn is_suite(core: &Core) -> bool {
    testing::has(core, "suite")
}

#[test]
fn the_bridges_are_proved_as_they_are_delivered_and_an_earlier_release_has_none() -> Result<()> {
    use crate::prove::{self, Purpose};
    use crate::release::{Edition, records};

    let core = crate::catalogue::find("aes128_cell4_apb")?;
    let tasks = super::bridges::tasks(Edition::Today, core, &[Purpose::Proof])?;
    let files = super::package::rendered(Edition::Today, core, &Rtl::shipped(core)?, &tasks, "00")?;
    for bridge in ["ahb_to_apb", "wishbone_to_apb"] {
        let name = format!("{}_{bridge}.v", core.top());
        let task = tasks.iter().find(|task| task.job.name == format!("{bridge}-pins")).unwrap();
        assert_eq!(task.job.rtl[&name].as_bytes(), files[&format!("bridges/{name}")]);
        let script = String::from_utf8_lossy(&files[&format!("formal/{bridge}-pins.sby")]);
        assert!(script.contains(&format!("\n../bridges/{name}\n")), "{script}");
    }
    let failures = Scratch::new()?;
    let options =
        prove::Options { failures: failures.path().into(), quiet: true, ..Default::default() };
    for ran in prove::run_tasks(&tasks, &options, None)? {
        assert!(ran.outcome.passed(), "{ran}");
    }
    let first = Edition::Released(records()?.last().unwrap());
    assert!(super::bridges::tasks(first, core, &Purpose::BOTH)?.is_empty());
    Ok(())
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

/// The datasheet, once the measured cycles have come back whole from a manifest.
fn page_of(core: &Core) -> Result<String> {
    let (rtl, simulation) = (Rtl::shipped(core)?, sim::Options::default());
    let mut figures = json!(measure::simulate(core, &simulation)?);
    figures["asic"] = json!({ "area": { "ge": 1, "period_ps": 1000 } });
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
    datasheet::with_additions(core, &rtl, (&manifest, &additions), &trace, &Default::default())
}

#[test]
fn the_manifest_and_the_datasheet_have_the_schemes() {
    testing::each_core(is_suite, |core| -> Result<()> {
        let page = page_of(core)?;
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

#[test]
fn the_datasheet_of_a_packet_core_warns_first_and_gives_the_rate_of_each_size() {
    testing::each_within(Reach::Generators, Core::takes_packets, |core| {
        let page = page_of(core)?;
        let (_, first) = page.split_once("</h1>").unwrap();
        assert!(
            first.starts_with("\n<p class=\"warning\"><strong>Plaintext leaves before its tag")
        );
        for words in [
            "hardware: GCM, GMAC</li>",
            "<td>64</td><td>6</td><td>85.3</td><td>167</td>",
            "<td>1,518</td><td>97</td>",
            "<h3>Two 64-byte packets",
            "An IV has 96 bits",
        ] {
            assert!(page.contains(words), "{words}");
        }
        for words in ["CCM", "ECB", "FIPS-197", "saved context", "one-word registers"] {
            assert!(!page.contains(words), "{words}");
        }
        Ok(())
    });
}

#[test]
fn the_vectors_of_a_packet_core_pass_with_none_skipped_and_are_checked_again() {
    testing::each_within(Reach::Generators, Core::takes_packets, |core| {
        let core = &Core { key_bits: vec![Size::Bits192], ..core.clone() };
        let simulation = sim::Options::default();
        let (reports, texts) =
            evidence::run_sheets(core, &evidence::sheets(core)?, &simulation, 1)?;
        assert_eq!(reports.len(), 4);
        let files = texts.into_iter().map(|(name, text)| (format!("vectors/{name}"), text.into()));
        let contents = Contents { files: files.collect(), unlisted: Vec::new() };
        claims::check_vectors(&reports, core, &contents, &simulation)
    });
}
