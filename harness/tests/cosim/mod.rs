//! Every engine against the reference model, at its pins, in both simulators.

mod monitor;
mod player;
mod script;

use bluedael::Result;
use bluedael::catalogue::{self, Core};
use bluedael::engine::Ports;
use bluedael::sim::{self, Backend, Bench, Simulator};
use bluedael::testing::{Reach, each_within, have};

use crate::common::{check, smallest_failure};
use player::Player;
use script::scripts;

fn cosimulate(reach: Reach, backend: Backend, cases: u32) {
    each_within(reach, Core::is_engine, |core| {
        let mut bench = sim::open(core, &backend.into())?;
        check(cases, scripts(core), |script| Player::play(core, &mut bench, script))
    });
}

#[test]
fn verilator() {
    cosimulate(Reach::Sampled, Backend::Verilator, 96);
}

#[test]
fn bluesim() {
    if have("bsc") {
        cosimulate(Reach::Generators, Backend::Bluesim, 24);
    }
}

/// Meddles with a frame, before the core sees it (`false`) and after (`true`).
type Bug = fn(&Ports, &mut [u32], bool);

struct Planted {
    simulator: Box<dyn Simulator>,
    ports: Ports,
    input_words: usize,
    bug: Bug,
}

impl Simulator for Planted {
    fn cycle(&mut self, frame: &mut [u32]) -> Result<()> {
        let mut seen = frame.to_vec();
        (self.bug)(&self.ports, &mut seen, false);
        self.simulator.cycle(&mut seen)?;
        (self.bug)(&self.ports, &mut seen, true);
        frame[self.input_words..].copy_from_slice(&seen[self.input_words..]);
        Ok(())
    }
}

#[test]
fn planted_bugs_are_found_and_shrunk() -> Result<()> {
    let bugs: [(&str, Bug); 6] = [
        ("in_ready is high with no key", |ports, frame, _| {
            frame[ports.zeroize.unwrap().offset] = 0
        }),
        ("out_data is ", |ports, frame, _| frame[ports.in_decrypt.unwrap().offset] = 0),
        ("out_valid fell", |ports, frame, _| frame[ports.output.ready.unwrap().offset] = 1),
        ("in_ready is high with no key", |ports, frame, _| {
            frame[ports.key_len.unwrap().offset] %= 3
        }),
        ("out_data is not zero", |ports, frame, after| {
            frame[ports.output.data.offset] |= u32::from(after) & !frame[ports.output.valid.offset];
        }),
        ("the core hangs", |ports, frame, after| {
            if after && frame[ports.output.ready.unwrap().offset] == 0 {
                frame[ports.output.valid.offset] = 0;
                frame[ports.output.data.words()].fill(0);
            }
        }),
    ];
    let core = catalogue::find("aes_round")?;
    let ports = Ports::find(&sim::open(core, &Backend::Verilator.into())?)?;
    for (symptom, bug) in bugs {
        let (simulator, layout) = sim::start(core, &Backend::Verilator.into())?;
        let mut bench = Bench::new(
            Box::new(Planted { simulator, ports, input_words: layout.input_words, bug }),
            layout,
        )?;
        let failure =
            smallest_failure(96, scripts(core), |script| Player::play(core, &mut bench, script));
        let (reason, script) =
            failure.unwrap_or_else(|| panic!("missed the bug that should give {symptom:?}"));
        assert!(
            reason.contains(symptom) && script.steps.len() <= 3,
            "{symptom}: {reason}\n{script:?}"
        );
    }
    Ok(())
}
