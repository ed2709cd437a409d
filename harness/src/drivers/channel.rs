//! Either end of a valid/ready channel.

use std::collections::VecDeque;

use super::noise::Noise;
use crate::sim::{Bench, Pin};
use crate::{Result, failed};

/// One valid/ready channel, with `N` payload signals, and the beats to send on it or taken from it.
pub struct Channel<const N: usize> {
    name: &'static str,
    valid: Pin,
    pub ready: Pin,
    payload: [Pin; N],
    pub beats: VecDeque<[u128; N]>,
    /// The beat that was offered at the last edge and not taken.
    held: Option<[u128; N]>,
}

impl<const N: usize> Channel<N> {
    pub fn new(bench: &Bench, name: &'static str, signals: [&str; N]) -> Result<Self> {
        let mut payload = [bench.layout().reset; N];
        for (place, signal) in payload.iter_mut().zip(signals) {
            *place = bench.pin(&format!("{name}{signal}"))?;
        }
        Self::of_pins(bench, name, payload)
    }

    /// No pin of the payload may have more than 128 bits.
    pub fn of_pins(bench: &Bench, name: &'static str, payload: [Pin; N]) -> Result<Self> {
        let pin = |signal| bench.pin(&format!("{name}{signal}"));
        let (valid, ready) = (pin("valid")?, pin("ready")?);
        Ok(Self { name, valid, ready, payload, beats: VecDeque::new(), held: None })
    }

    /// How many beats the core has yet to take.
    pub fn unsent(&self) -> usize {
        self.beats.len() + usize::from(self.held.is_some())
    }

    /// Forgets every beat, as a reset does.
    pub fn clear(&mut self) {
        self.beats.clear();
        self.held = None;
    }

    pub fn offer(&mut self, bench: &mut Bench, noise: &mut Noise) {
        if self.held.is_some() {
            return;
        }
        self.held = if noise.stalls() { None } else { self.beats.pop_front() };
        bench.set(self.valid, self.held.is_some());
        match self.held {
            Some(beat) => (0..N).for_each(|i| bench.set(self.payload[i], beat[i])),
            None => noise.scramble(bench, &self.payload),
        }
    }

    /// The beat that the core took at the last edge.
    pub fn sample_offer(&mut self, bench: &Bench) -> Option<[u128; N]> {
        self.held.take_if(|_| bench.is_high(self.ready))
    }

    /// The beat that the core offered at the last edge, whether or not it was taken.
    pub fn sample_take(&mut self, bench: &Bench) -> Result<Option<[u128; N]>> {
        let offered = bench.is_high(self.valid).then(|| self.payload.map(|pin| bench.get(pin)));
        if self.held.is_some() && self.held != offered {
            return Err(failed!("{}* changed before its beat was taken", self.name));
        }
        self.held = offered;
        self.beats.extend(self.held.take_if(|_| bench.is_high(self.ready)));
        Ok(offered)
    }
}
