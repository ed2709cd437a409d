//! Embeds the project's data files in a release build, and records the source commit.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const ASSETS: &[&str] = &[
    "LICENSE",
    "bsv",
    "catalogue",
    "docs",
    "driver",
    "examples",
    "formal",
    "harness/assets",
    "regs",
    "releases",
    "results",
    "rtl",
];

fn collect(path: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if path.is_file() {
        files.push(path.to_owned());
    } else if path.is_dir() && !path.ends_with("__pycache__") {
        for entry in fs::read_dir(path)? {
            collect(&entry?.path(), files)?;
        }
    }
    Ok(())
}

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// From `cargo package`'s record, or else from the checkout.
fn commit() -> Option<String> {
    if let Ok(record) = fs::read_to_string(".cargo_vcs_info.json") {
        let commit = record.split('"').skip_while(|&word| word != "sha1").nth(2)?;
        let dirty = if record.contains("\"dirty\": true") { "-dirty" } else { "" };
        return Some(format!("{commit}{dirty}"));
    }
    fs::metadata(".git").ok()?;
    let log = git(&["rev-parse", "--git-path", "logs/HEAD"])?;
    if Path::new(&log).exists() {
        println!("cargo::rerun-if-changed={log}");
    }
    git(&["describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=harness/build.rs");
    let mut files = Vec::new();
    if env::var("PROFILE")? == "release" {
        for asset in ASSETS.iter().map(Path::new).filter(|path| path.exists()) {
            println!("cargo::rerun-if-changed={}", asset.display());
            collect(asset, &mut files)?;
        }
        if let Some(commit) = commit() {
            println!("cargo::rustc-env=BLUEDAEL_COMMIT={commit}");
        }
    }
    let mut table = String::from("&[\n");
    for file in files {
        writeln!(table, "({file:?}, include_bytes!({:?})),", fs::canonicalize(&file)?)?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("assets.rs"), table + "]")?;
    Ok(())
}
