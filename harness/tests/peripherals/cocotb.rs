//! The hardware follows the SystemRDL in four-state simulation, under the bus masters of
//! cocotbext-apb and cocotbext-axi.

use std::fs;

use bluedael::output::Scratch;
use bluedael::process::{self, minutes};
use bluedael::rtl::Rtl;
use bluedael::{Context, testing, tools};
use serde_json::json;

use super::{Job, on_a_bus, pattern, same};

#[test]
fn the_hardware_follows_the_rdl_under_other_peoples_masters() {
    testing::each_core(on_a_bus, |core| {
        let (root, scratch, rtl) = (testing::root(), Scratch::new()?, Rtl::shipped(core)?);
        rtl.write(scratch.path())?;
        let top = rtl.top_module()?;
        let ports = |inputs: bool| {
            let ports = top.ports.iter().filter(|port| port.is_input == inputs);
            ports.map(|port| port.name.clone()).collect::<Vec<_>>()
        };
        // Each mode in each direction, with the key sizes in turn.
        let sizes = &core.key_bits;
        let jobs = Job::all(core).into_iter().filter(|job| {
            job.key.len()
                == sizes[(job.mode as usize + job.direction as usize) % sizes.len()].bytes()
        });
        let jobs = jobs.map(|job| {
            let text = pattern(5, if job.mode.is_stream() { 23 } else { 32 });
            json!({
                "mode": job.mode, "direction": job.direction, "key": hex::encode(&job.key),
                "iv": hex::encode(&job.iv), "text": hex::encode(&text),
                "answer": hex::encode(job.answer(&text)),
            })
        });
        let plan = json!({
            "top": top.name, "bus": core.bus, "inputs": ports(true), "outputs": ports(false),
            "rdl": root.join("regs/bluedael.rdl"), "registers": core.registers,
            "jobs": jobs.collect::<Vec<_>>(),
        });
        fs::write(scratch.path().join("plan.json"), plan.to_string()).context("plan.json")?;

        let mut python = tools::command("python3")?;
        python.arg(root.join("harness/tests/peripherals/masters/run.py")).arg(scratch.path());
        let said = process::run(python.env("PYTHONDONTWRITEBYTECODE", "1"), minutes(10))?;
        same(said.lines().last(), Some("2 of 2 passed"))
    });
}
