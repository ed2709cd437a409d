//! What only APB has: the data registers, the DMA requests and the manual's example.

use bluedael::Result;
use bluedael::host::{Access, Beat};
use bluedael::refmodel::Scheme;

use super::map::*;
use super::message::{Message, Segment};
use super::rig::Rig;
use crate::peripherals::manual::run_example;
use crate::peripherals::same;

fn the_example_runs_as_printed(rig: &mut Rig) -> Result<()> {
    same(run_example(&mut rig.host, "docs/suite.md", |_| 0)?, 35)
}

impl Rig {
    /// `dma_in_req` and `dma_out_req`, a cycle on.
    fn requests(&mut self) -> Result<[bool; 2]> {
        self.host.tick()?;
        let bench = &self.host.bench;
        Ok([bench.is_high(bench.pin("dma_in_req")?), bench.is_high(bench.pin("dma_out_req")?)])
    }

    /// An access that must take its two cycles and no more.
    fn at_once(&mut self, access: Access) -> Result<u32> {
        let start = self.host.bench.cycles();
        let reply = self.host.access(access)?;
        same((access, reply.is_some(), self.host.bench.cycles() - start), (access, true, 2))?;
        Ok(reply.unwrap_or(0))
    }
}

/// A little-endian DMA controller that copies words, and knows only the two requests.
fn dma_moves_a_message_with_no_wait_and_no_refusal(rig: &mut Rig) -> Result<()> {
    same(rig.requests()?, [false; 2])?;
    for _ in 0..rig.rounds(60) {
        let message = Message { swap: true, ..rig.any_message() };
        let script = message.script();
        rig.begin(&message, &script, 0)?;
        let mut beats = script.steps.iter().map(|step| step.beat).peekable();
        let mut results = script.steps.iter().flat_map(|step| &step.results).peekable();
        let words = |beat: &Beat| [0, 32, 64, 96].map(|shift| (beat.data >> shift) as u32);
        let eagerness = [1, 30][rig.dice.usize(..2)];
        for _ in 0..5000 {
            let [may_write, may_read] = rig.requests()?;
            if let Some(beat) = beats.next_if(|_| may_write) {
                if beat.last {
                    rig.at_once(Access::write(LAST, beat.keep.count_ones()))?;
                }
                for (index, word) in words(&beat).into_iter().enumerate() {
                    same(rig.requests()?[0], index == 0)?;
                    rig.at_once(Access::write(DATA_IN, word))?;
                }
            } else if may_read && rig.dice.u8(..eagerness) == 0 {
                for word in words(results.next().expect("a request has a result")) {
                    same(rig.requests()?[1], true)?;
                    same(rig.at_once(Access::read(DATA_OUT))?, word)?;
                }
            } else if results.peek().is_none() {
                break;
            }
        }
        same((beats.count(), results.count(), rig.requests()?[1]), (0, 0, false))?;
        rig.finish(&[], script.outcome)?;
    }
    Ok(())
}

fn a_beat_is_refused_while_two_results_are_unread(rig: &mut Rig) -> Result<()> {
    for scheme in [Scheme::Gcm, Scheme::Ccm, Scheme::Xts] {
        let message = Message::plain(scheme, 0, 48, &mut rig.dice);
        let script = message.script();
        let text = script.start_of(Segment::Text);
        rig.begin(&message, &script, text)?;
        rig.refuses(Access::read(DATA_OUT))?;
        for step in &script.steps[text..text + 2] {
            rig.write_bytes(DATA_IN, &step.beat.data.to_le_bytes())?;
        }
        for pause in [0, 100] {
            rig.wait(pause)?;
            rig.refuses(Access::write(DATA_IN, 0))?;
            rig.refuses(Access::write(COMMAND, COMMAND_ABORT))?;
        }
        same(rig.requests()?, [false, true])?;
        for step in &script.steps[text..text + 2] {
            for word in step.results[0].data.to_le_bytes().as_chunks().0 {
                rig.reads(DATA_OUT, !0, u32::from_be_bytes(*word))?;
            }
        }
        rig.finish(&script.steps[text + 2..], script.outcome)?;
    }
    Ok(())
}

fn last_is_refused_above_16_and_within_a_beat_and_an_abort_drops_it(rig: &mut Rig) -> Result<()> {
    let message = Message::plain(Scheme::Cmac, 20, 0, &mut rig.dice);
    let script = message.script();
    rig.load(&message)?;
    rig.host.write(LAST, 3)?;
    rig.host.write(COMMAND, COMMAND_ABORT)?;
    rig.refuses(Access::write(LAST, 17))?;
    rig.write_bytes(DATA_IN, &message.aad[..8])?;
    rig.refuses(Access::write(LAST, 16))?;
    rig.write_bytes(DATA_IN, &message.aad[8..16])?;
    rig.finish(&script.steps[1..], script.outcome)
}

co_simulate! {
    the_example_runs_as_printed if on_apb,
    dma_moves_a_message_with_no_wait_and_no_refusal if on_apb,
    a_beat_is_refused_while_two_results_are_unread if on_apb,
    last_is_refused_above_16_and_within_a_beat_and_an_abort_drops_it if on_apb,
}
