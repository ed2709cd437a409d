//! The host's side of the processor's three four-phase handshakes.

use super::Opcode;
use crate::sim::{Bench, Pin};
use crate::{Result, failed};

/// The most cycles that a handshake may take: an instruction can wait for a whole feedback run.
const LIMIT: u64 = 15_000;

/// How a host behaves where the protocol leaves it free.
pub trait Pace: Send {
    /// The time until its next move, in periods of the core's clock. It need not be whole.
    fn delay(&mut self) -> f64;

    /// What its data pins show, in place of `value`, while they need not be valid.
    fn unsettled(&mut self, value: u16) -> u16;
}

/// A host that answers at once.
pub struct Prompt;

impl Pace for Prompt {
    fn delay(&mut self) -> f64 {
        0.0
    }

    fn unsettled(&mut self, value: u16) -> u16 {
        value
    }
}

#[derive(Clone, Copy)]
struct Channel {
    req: Pin,
    ack: Pin,
    /// What the host drives, and what it reads.
    given: Option<Pin>,
    answer: Option<Pin>,
}

pub struct Link<P> {
    bench: Bench,
    pace: P,
    /// The host's time since the last edge, in periods.
    phase: f64,
    instructions: Channel,
    words_in: Channel,
    words_out: Channel,
}

impl<P: Pace> Link<P> {
    pub fn new(bench: Bench, pace: P) -> Result<Self> {
        let channel = |name: &str, given: Option<&str>, answer: Option<&str>| -> Result<Channel> {
            Ok(Channel {
                req: bench.pin(&format!("{name}_req"))?,
                ack: bench.pin(&format!("{name}_ack"))?,
                given: given.map(|port| bench.pin(port)).transpose()?,
                answer: answer.map(|port| bench.pin(port)).transpose()?,
            })
        };
        let instructions = channel("op", Some("op"), Some("error"))?;
        let words_in = channel("in", Some("in_data"), None)?;
        let words_out = channel("out", None, Some("out_data"))?;
        Ok(Self { bench, pace, phase: 0.0, instructions, words_in, words_out })
    }

    pub fn pace(&mut self) -> &mut P {
        &mut self.pace
    }

    pub fn cycles(&self) -> u64 {
        self.bench.cycles()
    }

    /// Gives an instruction, and says whether the processor accepted it.
    pub fn instruct(&mut self, opcode: Opcode) -> Result<bool> {
        Ok(self.handshake(&[(self.instructions, opcode.0.into())])? == 0)
    }

    /// Writes `input` and fills `output`, side by side. Both are whole 16-bit words.
    pub fn exchange(&mut self, input: &[u8], output: &mut [u8]) -> Result<()> {
        let mut input = input.as_chunks().0.iter().map(|&word| u16::from_be_bytes(word));
        for word in output.as_chunks_mut().0 {
            let read = (self.words_out, 0);
            let answer = match input.next() {
                Some(value) => self.handshake(&[read, (self.words_in, value)])?,
                None => self.handshake(&[read])?,
            };
            *word = answer.to_be_bytes();
        }
        input.try_for_each(|value| self.handshake(&[(self.words_in, value)]).map(drop))
    }

    /// One handshake on each of these channels at once. Returns the first one's answer.
    fn handshake(&mut self, moves: &[(Channel, u16)]) -> Result<u16> {
        self.move_requests(moves, true)?;
        for &(channel, value) in moves {
            self.bench.set_optional(channel.given, value);
        }
        self.await_acknowledges(moves, true)?;
        let answer = moves[0].0.answer.map_or(0, |pin| self.bench.get(pin) as u16);
        self.move_requests(moves, false)?;
        self.await_acknowledges(moves, false)?;
        Ok(answer)
    }

    /// Moves each request in the host's own time, and lets an edge sample the last move. Only the
    /// last channel may have data from the host, since that must settle within a period.
    fn move_requests(&mut self, moves: &[(Channel, u16)], level: bool) -> Result<()> {
        for &(channel, value) in moves {
            self.phase += self.pace.delay();
            while self.phase >= 1.0 {
                self.bench.cycle()?;
                self.phase -= 1.0;
            }
            self.bench.set(channel.req, level);
            self.bench.set_optional(channel.given, self.pace.unsettled(value));
        }
        self.bench.cycle()
    }

    fn await_acknowledges(&mut self, moves: &[(Channel, u16)], level: bool) -> Result<()> {
        for _ in 0..LIMIT {
            if moves.iter().all(|(channel, _)| self.bench.is_high(channel.ack) == level) {
                return Ok(());
            }
            self.bench.cycle()?;
        }
        Err(failed!("the processor hangs: a handshake stood still for {LIMIT} cycles"))
    }
}
