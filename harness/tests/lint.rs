//! What an integrator's tools see in the shipped Verilog.

use std::fmt::Write;

use bluedael::catalogue::Core;
use bluedael::cipher::{self, Message};
use bluedael::output::{self, Scratch};
use bluedael::packets::{Link, sample};
use bluedael::process::{self, minutes};
use bluedael::rtl::Rtl;
use bluedael::sim::{self, Layout, Options};
use bluedael::testing::{Reach, cores, each_core, each_within, has};
use bluedael::{Direction, Mode, Result, Size, failed, tools};

use crate::common::Noise;

#[test]
fn verilator_has_no_warning() {
    each_core(
        |_| true,
        |core| {
            let work = Scratch::new()?;
            let files = Rtl::shipped(core)?.write(work.path())?;
            let mut verilator = tools::command("verilator")?;
            verilator.args(["--lint-only", "-Wall", "--top-module", &core.top()]).args(files);
            process::run(&mut verilator, minutes(10)).map(drop)
        },
    );
}

#[test]
fn modules_are_prefixed_and_self_contained() {
    each_core(
        |_| true,
        |core| {
            let rtl = Rtl::shipped(core)?;
            let modules = rtl.modules()?;
            if let Some(module) =
                modules.iter().find(|module| !module.name.starts_with(&core.top()))
            {
                return Err(failed!("{} lacks the prefix", module.name));
            }
            let mut used = modules.iter().flat_map(|module| &module.instances);
            if let Some(missing) =
                used.find(|used| modules.iter().all(|module| module.name != used.module))
            {
                return Err(failed!("{} is not shipped", missing.module));
            }
            let mut code = rtl
                .files
                .values()
                .flat_map(|text| text.lines())
                .filter_map(|line| line.split("//").next());
            match code.find(|line| line.contains('`')) {
                Some(line) => Err(failed!("a user's macros could change this line: {line}")),
                None => Ok(()),
            }
        },
    );
}

#[test]
fn all_cores_compile_together() -> Result<()> {
    let work = Scratch::new()?;
    let mut iverilog = tools::command("iverilog")?;
    iverilog.args(["-g2005", "-tnull"]);
    // A file name that two cores shared would be listed twice, and its module defined twice.
    for core in cores() {
        iverilog.args(["-s", &core.top()]).args(Rtl::shipped(core)?.write(work.path())?);
    }
    process::run(&mut iverilog, minutes(10)).map(drop)
}

/// Every pin in every cycle, from a reset, while a block or a packet passes each way.
fn recorded(core: &Core) -> Result<(Layout, Vec<Vec<u32>>)> {
    let mut bench = sim::open(core, &Options::default())?;
    let recording = bench.record();
    bench.reset()?;
    if has(core, "packets") {
        let (mut link, random) = (Link::new(bench)?, &mut fastrand::Rng::with_seed(1));
        let key = sample::bytes(random, 16);
        link.load_key(&key)?;
        let packets = [Direction::Decrypt, Direction::Encrypt]
            .map(|way| sample::of_shape(random, &key, way, [5, 21, 16]));
        link.exchange(&packets.into_iter().collect::<Result<Vec<_>>>()?.concat())?;
        return Ok((recording.layout.clone(), recording.take()));
    }
    let mut cipher = cipher::attach(core, bench)?;
    let mut noise = Noise(1);
    // Decrypting first, under a short key, leaves the most registers unwritten.
    for &direction in
        Direction::ALL.iter().rev().filter(|direction| core.directions.contains(direction))
    {
        cipher.start(&Message {
            mode: Mode::Ecb,
            direction,
            key: &noise.bytes(16),
            iv: &[],
            block: Size::Bits128,
        })?;
        cipher.process(&mut noise.bytes(16))?;
    }
    Ok((recording.layout.clone(), recording.take()))
}

/// A four-state testbench that replays a recording. Halfway through a few cycles it makes every
/// input of an engine unknown, which shows any path from one to `out_valid` or `out_data`.
/// On a core that takes packets, it looks so for a path to any output.
fn replay(core: &Core, layout: &Layout, frames: &[Vec<u32>]) -> Result<String, std::fmt::Error> {
    let clock = &layout.clock;
    let mut text = format!("module replay;\nreg {clock} = 0;\n");
    let mut connections = format!(".{clock}({clock})");
    for (port, _) in &layout.ports {
        writeln!(
            text,
            "{} [{}:0] {};",
            if port.is_input { "reg" } else { "wire" },
            port.width - 1,
            port.name
        )?;
        write!(connections, ", .{0}({0})", port.name)?;
    }
    writeln!(text, "{} dut ({connections});\ninitial begin", core.top())?;
    let (inputs, outputs): (Vec<_>, Vec<_>) =
        layout.ports.iter().partition(|(port, _)| port.is_input);
    let registered =
        if has(core, "packets") { Some("") } else { core.is_engine().then_some("out_") };
    for (cycle, frame) in frames.iter().enumerate() {
        let expect = |text: &mut String, prefix: &str, complaint: &str| {
            outputs
                .iter()
                .filter(|(port, _)| cycle > 0 && port.name.starts_with(prefix))
                .try_for_each(|(port, pin)| {
                    let (name, value) = (&port.name, pin.hex(frame));
                    let report = format!(
                        "$display(\"cycle {cycle}: {name} {complaint}: %h, not {value}\", {name})"
                    );
                    writeln!(text, "if ({name} !== {}'h{value}) {report};", pin.width)
                })
        };
        if let Some(prefix) = registered
            && (cycle < 4 || cycle + 4 > frames.len())
        {
            inputs
                .iter()
                .try_for_each(|(port, _)| writeln!(text, "{} = {}'bx;", port.name, port.width))?;
            writeln!(text, "#1;")?;
            expect(&mut text, prefix, "depends on an input")?;
        }
        inputs.iter().try_for_each(|(port, pin)| {
            writeln!(text, "{} = {}'h{};", port.name, pin.width, pin.hex(frame))
        })?;
        writeln!(text, "#1;")?;
        expect(&mut text, "", "differs from Verilator's")?;
        writeln!(text, "{clock} = 1; #1 {clock} = 0;")?;
    }
    Ok(text + "$display(\"done\");\nend\nendmodule\n")
}

#[test]
fn icarus_shows_no_unknown_after_one_edge_of_reset() {
    each_within(
        Reach::Sampled,
        |_| true,
        |core| {
            let (layout, frames) = recorded(core)?;
            let work = Scratch::new()?;
            output::write(
                work.path().join("replay.v"),
                replay(core, &layout, &frames).expect("a String takes any text"),
            )?;
            let mut iverilog = tools::command("iverilog")?;
            iverilog
                .args(["-g2005", "-o", "replay", "replay.v"])
                .args(Rtl::shipped(core)?.write(work.path())?);
            process::run(iverilog.current_dir(work.path()), minutes(10))?;
            let said = process::run(
                tools::command("vvp")?.arg("replay").current_dir(work.path()),
                minutes(10),
            )?;
            match said.lines().next() {
                Some("done") => Ok(()),
                first => Err(failed!("{}", first.unwrap_or("the testbench did not finish"))),
            }
        },
    );
}
