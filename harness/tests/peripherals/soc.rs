//! The LiteX core in `soc/`, and the driver as firmware on the SoC of `examples/litex`.

use std::path::Path;

use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::rtl::Rtl;
use bluedael::{Context, Result, assets, catalogue, delivery, failed, testing, tools};
use regex::Regex;

use super::{examples, on_apb, riscv, same};

/// The most cycles a block that any mode may take, and how many modes there are.
const LIMITS: [(&str, f64, usize); 2] = [("aes_round_apb", 170.0, 5), ("aes_suite_apb", 90.0, 10)];

fn deliver(core: &str, folder: &Path) -> Result<()> {
    let core = catalogue::find(core)?;
    let files = delivery::fixed_files(core, &Rtl::shipped(core)?, &[], "00")?;
    files.iter().try_for_each(|(path, bytes)| output::write(folder.join(path), bytes))
}

/// The two figures of a cell such as `130 (165)`, in the manual's table of speeds.
fn stated(page: &str, mode: &str, who: &str) -> Result<Vec<f64>> {
    let column =
        ["aes_round_apb", "aes_suite_apb", "software"].iter().position(|name| *name == who);
    let rows = page.lines().map(|row| row.split('|').map(str::trim).collect::<Vec<_>>());
    let row =
        rows.filter(|cells| cells.len() == 6).find(|cells| cells[1].eq_ignore_ascii_case(mode));
    let cell = row.zip(column).map(|(cells, column)| cells[2 + column]);
    let cell = cell.ok_or_else(|| failed!("the manual has no figure for {who} {mode}"))?;
    cell.replace([',', '(', ')'], "")
        .split(' ')
        .map(|figure| figure.parse().context(cell))
        .collect()
}

#[test]
fn firmware_on_the_delivered_driver_is_right_and_as_fast_as_the_manual_says() -> Result<()> {
    if !testing::have(riscv::GCC) {
        return Ok(());
    }
    let delivered = Scratch::new()?;
    deliver("aes_suite_apb", delivered.path())?;
    let (driver, package) = (delivered.path().join("driver"), testing::root().join("soc"));
    let said = examples::output_of("litex", &[("DRIVER", &driver), ("PACKAGE", &package)])?;

    let row = Regex::new(r"(?m)^(\w+) (\w+): (\d+) cycles a block, or (\d+)").unwrap();
    let rows: Vec<[&str; 4]> = row.captures_iter(&said).map(|found| found.extract().1).collect();
    let number = |text: &str| text.parse::<f64>().unwrap();
    for (core, limit, modes) in LIMITS {
        let aligned = rows.iter().filter(|[who, mode, ..]| *who == core && *mode != "unaligned");
        let within = aligned.filter(|[.., warm, _]| number(warm) <= limit).count();
        assert_eq!(within, modes, "{core} must take at most {limit} cycles a block:\n{said}");
    }
    // A change to the firmware moves code about in the cache, and so these figures by a little.
    let page = assets::text("docs/programming.md")?;
    for [who, mode, warm, cold] in &rows {
        let figures = stated(&page, mode, who)?;
        let is_near = |figure: f64, measured| (figure / number(measured) - 1.0).abs() < 0.15;
        assert!(is_near(figures[0], warm) && is_near(figures[1], cold), "{who} {mode}:\n{said}");
    }
    same(rows.len(), 18)
}

#[test]
fn the_litex_core_takes_every_apb_peripheral_and_refuses_the_rest() -> Result<()> {
    let work = Scratch::new()?;
    deliver("aes_round_apb", &work.path().join("delivery"))?;
    let cores = catalogue::all()?.iter().filter(|core| on_apb(core)).map(|core| &core.name);
    let command = Path::new(env!("CARGO_BIN_EXE_bluedael")).with_file_name("");
    let mut python = tools::command("python")?;
    python
        .arg("-B")
        .arg(testing::root().join("harness/tests/peripherals/litex_core.py"))
        .args(cores);
    python
        .env("PYTHONPATH", testing::root().join("soc"))
        .env("PATH", tools::joined_path(&[command])?);
    process::run(python.current_dir(work.path()), minutes(5)).map(drop)
}
