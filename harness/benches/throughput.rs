//! Holds `bluedael encrypt`, from file to file, to 80% of the speed of the bare simulator.
//!
//! Speeds are cycles per second of processor time, so that other work on the machine counts little.

use std::process::{Command, ExitCode};

use bluedael::cipher::BlockCipher;
use bluedael::engine::{Driver, Ports};
use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::sim::{self, Options};
use bluedael::{Context, Mode, Result, Size, catalogue};

const CORE: &str = "aes_round";
const TARGET: f64 = 0.8;
const BLOCKS: usize = 30_000;
const PAIRS: usize = 9;

/// Processor seconds used so far by this process and its finished children.
fn seconds() -> f64 {
    let used = |who| {
        // SAFETY: `getrusage` only fills in the plain struct that it is given.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(who, &mut usage);
            usage
        };
        [usage.ru_utime, usage.ru_stime].map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6)
    };
    [libc::RUSAGE_SELF, libc::RUSAGE_CHILDREN].map(used).as_flattened().iter().sum()
}

/// The speed of `work`, which returns the cycles that it simulated.
fn speed(work: impl FnOnce() -> Result<u64>) -> Result<f64> {
    let start = seconds();
    Ok(work()? as f64 / (seconds() - start))
}

/// Only the clock moves: a block is always on offer, and every result is dropped.
fn bare(driver: &mut Driver) -> Result<u64> {
    let (bench, cycles) = (driver.bench(), 10 * BLOCKS as u64);
    bench.set(Ports::find(bench)?.input.valid, true);
    (0..cycles).try_for_each(|_| bench.cycle()).map(|()| cycles)
}

fn encrypt(folder: &Scratch, mode: Mode) -> Result<u64> {
    let block = "0".repeat(32);
    let mut command = Command::new(env!("CARGO_BIN_EXE_bluedael"));
    command.args([
        "encrypt",
        "--json",
        "--core",
        CORE,
        "--mode",
        mode.name(),
        "--key",
        &block,
        "in",
        "-o",
        "out",
    ]);
    command.args(["--iv", if mode == Mode::Ecb { "" } else { &block }]);
    let report = process::run(command.current_dir(folder.path()), minutes(10))?;
    let report: serde_json::Value = serde_json::from_str(&report).context("the report")?;
    Ok(report["cycles"].as_u64().unwrap_or(0))
}

fn main() -> Result<ExitCode> {
    let mut driver = Driver::new(sim::open(catalogue::find(CORE)?, &Options::default())?)?;
    driver.load_key(&[0; 16], Size::Bits128)?;
    let folder = Scratch::new()?;
    let text: Vec<_> = (0..BLOCKS as u128).flat_map(u128::to_be_bytes).collect();
    output::write(folder.path().join("in"), text)?;

    let mut status = ExitCode::SUCCESS;
    for mode in Mode::ALL {
        // A shared machine's speed drifts, so each run is compared with the bare one before it.
        let mut runs = Vec::new();
        for _ in 0..PAIRS {
            let (alone, whole) = (speed(|| bare(&mut driver))?, speed(|| encrypt(&folder, mode))?);
            runs.push((whole / alone, whole));
        }
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (share, cycles) = runs[PAIRS / 2];
        println!("{CORE} {mode}: {cycles:.0} cycles/s, {:.0}% of the bare model", 100.0 * share);
        if share < TARGET {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
