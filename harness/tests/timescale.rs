//! Our Verilog beside a user's, which may have a `timescale` or none, in either order.

use std::path::PathBuf;

use bluedael::delivery::testbench;
use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::rtl::Rtl;
use bluedael::{Result, catalogue, tools};

/// It has both generated modules and the hand-written ROM.
const CORE: &str = "aes128_loop_merged";

#[test]
fn our_files_neither_need_a_timescale_nor_change_the_users() -> Result<()> {
    let (work, rtl) = (Scratch::new()?, Rtl::shipped(catalogue::find(CORE)?)?);
    let bench = format!("{}_tb", rtl.top);
    let [tb, first, second] =
        [&bench, "first", "second"].map(|name| work.path().join(format!("{name}.v")));
    output::write(&tb, testbench::source(&rtl, "00\n", false)?)?;
    let ours = [rtl.write(work.path())?, vec![tb]].concat();
    let run = |tool: &str, flags: &[&str], files: &[PathBuf]| {
        let mut command = tools::command(tool)?;
        process::run(command.args(flags).args(files).current_dir(work.path()), minutes(5))
    };

    for (directive, unit) in [("`timescale 10ns / 1ps\n", "10ns / 1ps"), ("", "1s / 1s")] {
        // The user's second file takes its unit from the first.
        output::write(&first, format!("{directive}module first;\nendmodule\n"))?;
        output::write(&second, "module second;\n  initial $printtimescale;\nendmodule\n")?;
        for place in 0..=2 {
            let mut files = vec![first.clone(), second.clone()];
            files.splice(place..place, ours.iter().cloned());
            run("verilator", &["--lint-only", "--timing", "-Wall", "-Wno-MULTITOP"], &files)?;
            run("iverilog", &["-g2005", "-o", "run", "-s", "second", "-s", &bench], &files)?;
            // With no vector file the testbench fails, after the user's module has spoken.
            let mut vvp = tools::command("vvp")?;
            let ran =
                process::capture(vvp.args(["-n", "run"]).current_dir(work.path()), minutes(5))?;
            let wanted = format!("Time scale of (second) is {unit}");
            assert!(ran.stdout.lines().any(|line| line == wanted), "{}", ran.stdout);
        }
    }
    Ok(())
}
