//! The hardware follows the SystemRDL in four-state simulation, under the bus masters of
//! cocotbext-apb and cocotbext-axi.

use std::fs;

use bluedael::catalogue::Core;
use bluedael::output::Scratch;
use bluedael::process::{self, minutes};
use bluedael::refmodel::Scheme;
use bluedael::rtl::Rtl;
use bluedael::{Context, Result, testing, tools};
use serde_json::{Value, json};

use super::{Job, on_a_bus, pattern, same};
use crate::suite::is_suite;
use crate::suite::message::Message;

/// Runs the modules of `masters/` that the plan names, which must hold that many tests.
pub fn passes(rtl: &Rtl, plan: &Value, tests: usize) -> Result<()> {
    let scratch = Scratch::new()?;
    rtl.write(scratch.path())?;
    fs::write(scratch.path().join("plan.json"), plan.to_string()).context("plan.json")?;

    let mut python = tools::command("python3")?;
    python.arg(testing::root().join("harness/tests/peripherals/masters/run.py"));
    python.arg(scratch.path()).env("PYTHONDONTWRITEBYTECODE", "1");
    let said = process::run(&mut python, minutes(10))?;
    same(said.lines().last(), Some(format!("{tests} of {tests} passed").as_str()))
}

/// What `masters/peripheral.py` needs to know of a core, whose pins are those of `rtl`.
pub fn plan(core: &Core, rtl: &Rtl) -> Result<Value> {
    let root = testing::root();
    let top = rtl.top_module()?;
    let ports = |inputs: bool| {
        let ports = top.ports.iter().filter(|port| port.is_input == inputs);
        ports.map(|port| port.name.clone()).collect::<Vec<_>>()
    };
    // Each mode in each direction, with the key sizes in turn.
    let sizes = &core.key_bits;
    let jobs = Job::all(core).into_iter().filter(|job| {
        job.key.len() == sizes[(job.mode as usize + job.direction as usize) % sizes.len()].bytes()
    });
    let jobs = jobs.map(|job| {
        let text = pattern(5, if job.mode.is_stream() { 23 } else { 32 });
        json!({
            "mode": job.mode, "direction": job.direction, "key": hex::encode(&job.key),
            "iv": hex::encode(&job.iv), "text": hex::encode(&text),
            "answer": hex::encode(job.answer(&text)),
        })
    });
    let dice = &mut fastrand::Rng::with_seed(38);
    let messages = Scheme::ALL.into_iter().filter(|_| is_suite(core)).map(|scheme| {
            let message = Message::plain(scheme, 5, 21, dice);
            let (cipher, tag) = message.sealed();
            let has = [scheme.has_nonce(), scheme.has_tag(), scheme.has_text(), scheme.has_tag()];
            let parts = [&message.nonce, &message.aad, &message.plain, &tag].into_iter().zip(has);
            let segments = parts.filter(|(_, has)| *has).map(|(part, _)| hex::encode(part));
            let answers = [cipher, tag.clone()].into_iter().filter(|answer| !answer.is_empty());
            let keys = message.key.chunks(message.key.len() / scheme.keys());
            json!({
                "scheme": scheme, "keys": Vec::from_iter(keys.map(hex::encode)), "tag": tag.len(),
                "aad": message.aad.len(), "text": message.plain.len(),
                "segments": Vec::from_iter(segments), "answers": Vec::from_iter(answers.map(hex::encode)),
            })
        });
    Ok(json!({
        "top": top.name, "modules": if is_suite(core) { &["peripheral", "suite"][..] } else { &["peripheral"] },
        "bus": core.bus, "inputs": ports(true), "outputs": ports(false),
        "rdl": root.join("regs/bluedael.rdl"), "registers": core.registers,
        "jobs": jobs.collect::<Vec<_>>(), "messages": messages.collect::<Vec<_>>(),
    }))
}

#[test]
fn the_hardware_follows_the_rdl_under_other_peoples_masters() {
    testing::each_core(on_a_bus, |core| {
        let rtl = Rtl::shipped(core)?;
        passes(&rtl, &plan(core, &rtl)?, if is_suite(core) { 4 } else { 2 })
    });
}
