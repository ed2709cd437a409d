//! Deliveries and Verilog of an earlier release still pass, however today's files change.
//!
//! `released/0.1.0.tar.xz` has deliveries as that release's command wrote them.

use std::fs;
use std::path::Path;
use std::process::Command;

use bluedael::delivery::{self, Manifest, testbench};
use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::rtl::Rtl;
use bluedael::{Result, cache, catalogue, prove, testing};
use serde_json::{Value, json};

use crate::cli::{bluedael, names, read, succeed};

/// The quickest to check.
const SMALL: &str = "aes128_round_enc";

fn deliveries() -> Result<Scratch> {
    let folder = Scratch::new()?;
    let archive = Path::new(env!("CARGO_MANIFEST_DIR")).join("harness/tests/released/0.1.0.tar.xz");
    process::run(
        Command::new("tar").arg("-xf").arg(archive).current_dir(folder.path()),
        minutes(1),
    )?;
    Ok(folder)
}

fn edit(path: impl AsRef<Path>, change: impl FnOnce(&str) -> String) -> Result<()> {
    let before = fs::read_to_string(&path).unwrap();
    let after = change(&before);
    assert!(before != after, "{}", path.as_ref().display());
    output::write(path, after)
}

/// A copy of the project's data files, for `$BLUEDAEL_ROOT`.
pub fn copy_of_checkout() -> Result<Scratch> {
    let (root, copy) = (testing::root(), Scratch::new()?);
    let folders = "LICENSE catalogue docs driver formal harness/assets regs releases results rtl";
    let mut cp = Command::new("cp");
    cp.args(["-r", "--parents"]).args(folders.split(' ')).arg(copy.path()).current_dir(root);
    process::run(&mut cp, minutes(1)).map(|_| copy)
}

/// What a later release might do: change a checker, a job, the driver and a delivery's README, and
/// rename a register of one core.
pub fn move_on(root: &Scratch) -> Result<()> {
    let at = |path: &str| root.path().join(path);
    for path in ["formal/lib/claim.sv", "formal/checkers/apb.sv", "driver/bluedael.c"] {
        edit(at(path), |text| format!("// Corrected.\n{text}"))?;
    }
    for path in ["harness/assets/prove/job.sby", "harness/assets/delivery/README.md"] {
        edit(at(path), |text| format!("# Corrected.\n{text}"))?;
    }
    let verilog = at(&format!("rtl/{SMALL}/bluedael_{SMALL}.v"));
    edit(verilog, |text| text.replace("leaving", "departing"))?;
    let glue = names(&at("formal/glue")).into_iter().map(|name| at("formal/glue").join(name));
    for path in glue.chain([at("formal/public.toml")]) {
        output::write(&path, fs::read_to_string(&path).unwrap().replace("leaving", "departing"))?;
    }
    Ok(())
}

pub fn with_root(root: &Scratch, folder: &Scratch, line: &str) -> Result<String> {
    process::run(bluedael(folder, line).env("BLUEDAEL_ROOT", root.path()), minutes(90))
}

fn jobs(listing: &str) -> Vec<String> {
    let jobs: Vec<Value> = serde_json::from_str(listing).unwrap();
    jobs.iter().map(|job| job["name"].as_str().unwrap().into()).collect()
}

#[test]
fn every_kind_of_delivery_is_authenticated_and_gets_the_newer_jobs() -> Result<()> {
    let (folder, root) = (deliveries()?, copy_of_checkout()?);
    move_on(&root)?;
    let (mut generators, mut buses) = (Vec::new(), Vec::new());
    for name in names(folder.path()) {
        let manifest = Manifest::read(&folder.path().join(&name))?;
        let core = manifest.entry()?;
        let planned = jobs(&with_root(&root, &folder, &format!("check {name} --list --json"))?);
        let mut wanted: Vec<_> =
            manifest.results.proofs.iter().map(|one| one.name.clone()).collect();
        wanted.push(format!("{}-structure", core.name));
        wanted.push(format!("{}-constant-time-witness", core.name));
        wanted.extend(
            (core.keying == catalogue::Keying::Loaded).then(|| format!("{}-reset", core.name)),
        );
        assert!(wanted.iter().all(|job| planned.contains(job)), "{name}: {planned:?}");
        generators.push(&core.generator);
        buses.push(core.bus);
    }
    for generator in ["round", "rijndael", "loop", "unrolled", "cell"] {
        assert!(generators.iter().any(|one| *one == generator), "{generator}");
    }
    for bus in [catalogue::Bus::Apb, catalogue::Bus::Axi, catalogue::Bus::Kuo] {
        assert!(buses.contains(&Some(bus)), "{bus:?}");
    }
    Ok(())
}

#[test]
fn a_delivery_and_its_verilog_pass_after_the_cores_insides_have_changed() -> Result<()> {
    let (folder, root) = (deliveries()?, copy_of_checkout()?);
    move_on(&root)?;
    // As git leaves it with autocrlf, and a file manager and an editor after that.
    let manifest = Manifest::read(&folder.path().join(SMALL))?;
    for path in manifest.files.keys().map(String::as_str).chain(["manifest.json"]) {
        edit(folder.path().join(SMALL).join(path), |text| text.replace('\n', "\r\n"))?;
    }
    for litter in ["Thumbs.db", ".DS_Store", &format!("bluedael_{SMALL}.v~")] {
        output::write(folder.path().join(SMALL).join("rtl").join(litter), "\0")?;
    }

    let said = with_root(&root, &folder, &format!("check {SMALL}"))?;
    for words in [
        "PASS: ",
        "is the one that release 0.1.0 ships",
        "Not verified: area",
        "registers have changed",
    ] {
        assert!(said.contains(words), "{said}");
    }
    let line = format!("prove --rtl {SMALL}/rtl --only {SMALL} --no-witness");
    assert!(with_root(&root, &folder, &line)?.contains("3 of 3 proofs pass"));
    Ok(())
}

#[test]
#[ignore = "runs every proof of ten deliveries twice"]
fn every_kind_of_delivery_passes_whole() -> Result<()> {
    let (folder, root) = (deliveries()?, copy_of_checkout()?);
    move_on(&root)?;
    for name in names(folder.path()) {
        assert!(with_root(&root, &folder, &format!("check {name}"))?.starts_with("PASS"), "{name}");
    }
    Ok(())
}

/// Runs `check` on a delivery whose manifest, and perhaps one file with its hash, has been edited.
fn refusal(name: &str, file: Option<&str>, forge: impl FnOnce(&mut Value)) -> Result<String> {
    let folder = deliveries()?;
    let mut manifest: Value =
        serde_json::from_slice(&read(&folder, &format!("{name}/manifest.json"))).unwrap();
    if let Some(file) = file {
        let path = folder.path().join(name).join(file);
        let text = fs::read_to_string(&path).unwrap_or_default() + "\n";
        manifest["files"][file] = cache::sha256(&text).into();
        output::write(path, text)?;
    }
    forge(&mut manifest);
    output::write(folder.path().join(name).join("manifest.json"), manifest.to_string())?;
    let finished =
        process::capture(&mut bluedael(&folder, &format!("check {name} -j2")), minutes(20))?;
    assert_eq!(finished.status.unwrap().code(), Some(1), "{}", finished.tail());
    assert!(!finished.stdout.contains("PASS"));
    Ok(finished.stderr)
}

#[test]
fn a_forged_file_fails() -> Result<()> {
    for (name, file, words) in [
        (SMALL, "formal/checkers/engine.sv", "differs"),
        (SMALL, "constraints/bluedael_aes128_round_enc.sdc", "differs"),
        (SMALL, "formal/extra.sby", "is no file that a delivery has"),
        ("aes128_cell4_apb", "driver/bluedael.c", "differs"),
        ("aes128_cell4_apb", "docs/programming.md", "differs"),
        ("edited", "formal/aes128_cell4-zeroize.sby", "differs"),
        ("generated", "formal/mine-key128-block128-encrypt.sby", "differs"),
    ] {
        let said = refusal(name, Some(file), |_| ())?;
        assert!(said.contains(&format!("{file} {words}")), "{said}");
    }
    Ok(())
}

#[test]
fn a_forged_claim_fails() -> Result<()> {
    for (pointer, value, words) in [
        ("/top", json!("bluedael_aes_round"), "top is not"),
        ("/bluedael", json!("9.0.0"), "no record of the manifest's release"),
        ("/bluedael", json!(env!("CARGO_PKG_VERSION")), "differs"),
        ("/rtl_edited", json!(true), "rtl_edited should be false"),
        ("/results/vectors/0/failed", json!(8), "8 cases"),
        ("/results/simulations/2/status", json!("FAIL"), "records \"FAIL\""),
        ("/results/proofs/0/status", json!("FAIL"), "records other proofs"),
        ("/results/proofs/0/statement", json!("it resists power analysis"), "records other proofs"),
        ("/results/proofs/0/properties/0", json!("masked"), "records other proofs"),
    ] {
        let said =
            refusal(SMALL, None, |manifest| *manifest.pointer_mut(pointer).unwrap() = value)?;
        assert!(said.contains(words), "{pointer}: {said}");
    }
    Ok(())
}

#[test]
fn a_forged_measurement_fails() -> Result<()> {
    for (pointer, value, words) in [
        ("/results/figures/cycles/0/cycles", 1, "other cycles"),
        ("/results/vectors/0/blocks", 1_000_000, "other results"),
    ] {
        let forge = |manifest: &mut Value| *manifest.pointer_mut(pointer).unwrap() = value.into();
        let said = refusal(SMALL, None, forge)?;
        assert!(said.contains(words), "{pointer}: {said}");
    }
    Ok(())
}

/// The release's own proofs pass this, since they take every register to be on one clock.
#[test]
fn an_earlier_delivery_goes_through_the_structural_job() -> Result<()> {
    let folder = deliveries()?;
    let (delivery, file) = (folder.path().join(SMALL), format!("rtl/bluedael_{SMALL}.v"));
    edit(delivery.join(&file), |text| text.replace("posedge clk", "posedge rst_n"))?;
    let mut manifest = Manifest::read(&delivery)?;
    manifest.files.insert(file.clone(), cache::sha256(fs::read(delivery.join(&file)).unwrap()));
    manifest.rtl_edited = true;
    output::write(delivery.join("manifest.json"), json!(manifest).to_string())?;
    let said = succeed(&folder, &format!("check {SMALL}")).unwrap_err().to_string();
    assert!(said.contains("-structure: FAIL"), "{said}");
    Ok(())
}

/// `released/aes128_cell4_apb.json` is from before that release had all its jobs.
#[test]
fn a_delivery_with_fewer_jobs_is_accepted_unless_edited() -> Result<()> {
    let stored = include_str!("released/aes128_cell4_apb.json");
    let manifest: Manifest = serde_json::from_str(stored).unwrap();
    let (core, folder) = (catalogue::find(&manifest.core)?, deliveries()?);
    let delivery = folder.path().join(&manifest.core);
    let rtl = Rtl::from_folder(core, &delivery.join("rtl"))?;
    let vectors = fs::read_to_string(delivery.join(testbench::vectors_path(&rtl.top))).unwrap();
    let jobs = prove::plan(core, &rtl)?;
    let check = |edit: fn(&mut Manifest)| {
        let mut manifest = manifest.clone();
        edit(&mut manifest);
        delivery::check_origin(core, &rtl, &jobs, &vectors, &manifest)
    };

    let newer = check(|_| ())?;
    assert!(newer.contains(&"aes128_cell4_apb-constant-time".into()), "{newer:?}");
    let edits: [fn(&mut Manifest); 2] = [
        |manifest| manifest.results.proofs.push(manifest.results.proofs[0].clone()),
        |manifest| drop(manifest.results.proofs.remove(0)),
    ];
    for edit in edits {
        assert!(check(edit).unwrap_err().to_string().contains("records other proofs"));
    }
    Ok(())
}

#[test]
fn only_unedited_verilog_is_replaced_unasked() -> Result<()> {
    let folder = deliveries()?;
    let (line, top) =
        (format!("rtl {SMALL} -o {SMALL}/rtl"), format!("{SMALL}/rtl/bluedael_{SMALL}.v"));
    let unit = folder.path().join(format!("{SMALL}/rtl/bluedael_{SMALL}_sbox_fast.v"));
    let shipped = Rtl::shipped(catalogue::find(SMALL)?)?;
    let is_todays =
        || read(&folder, &top) == shipped.files[&format!("{}.v", shipped.top)].as_bytes();

    edit(&unit, |text| text.replace('\n', "\r\n"))?;
    succeed(&folder, &line)?;
    assert!(is_todays());

    edit(folder.path().join(&top), |text| format!("{text}// mine\n"))?;
    for line in [line.clone(), format!("deliver {SMALL} -o {SMALL}")] {
        let said = succeed(&folder, &line).unwrap_err().to_string();
        assert!(said.contains("has been edited") && !is_todays(), "{said}");
    }
    succeed(&folder, &format!("{line} --force"))?;
    assert!(is_todays());
    Ok(())
}

#[test]
fn a_record_that_was_changed_is_refused() -> Result<()> {
    let (folder, root) = (deliveries()?, copy_of_checkout()?);
    output::write(root.path().join("releases/0.1.0-cb438bc.tar.gz"), "")?;
    let said = with_root(&root, &folder, &format!("check {SMALL}")).unwrap_err().to_string();
    assert!(said.contains("a release's record never may be"), "{said}");
    Ok(())
}
