//! A simulation in which every edge is held to the reference model and to the rules for keys.

use std::collections::VecDeque;

use bluedael::catalogue::Core;
use bluedael::engine::PATIENCE;
use bluedael::packets::{Beat, Edge, Link, reference, sample};
use bluedael::sim::{self, Backend};
use bluedael::{Direction, Result, Size, failed};
use fastrand::Rng;

/// A beat that has come out, and the edges on which it went in and came out.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub result: Beat,
    pub entered: u64,
    pub left: u64,
}

pub struct Rig {
    pub core: &'static Core,
    pub backend: Backend,
    /// Beats and noise go straight to it, but keys and cycles go through the rig.
    pub link: Link,
    pub random: Rng,
    /// The last key that was queued.
    pub newest: Vec<u8>,
    pub passed: Vec<Passage>,
    /// The keys that the core has yet to take.
    waiting: VecDeque<Option<Vec<u8>>>,
    /// The key of the next header.
    key: Option<Vec<u8>>,
    /// The key and the beats so far of the packet that is going in.
    open: Option<(Vec<u8>, Vec<Beat>)>,
    /// The results that are owed, each with the edge that took its beat.
    owed: VecDeque<(Beat, u64)>,
}

impl Rig {
    pub fn open(core: &'static Core, backend: Backend) -> Result<Self> {
        Ok(Self {
            core,
            backend,
            link: Link::new(sim::open(core, &backend.into())?)?,
            random: Rng::with_seed(38),
            newest: Vec::new(),
            passed: Vec::new(),
            waiting: VecDeque::new(),
            key: None,
            open: None,
            owed: VecDeque::new(),
        })
    }

    pub fn now(&self) -> u64 {
        self.link.bench.cycles()
    }

    pub fn is_within_a_packet(&self) -> bool {
        self.open.is_some()
    }

    /// Whether the core has a key, or is about to be offered one.
    pub fn expects_a_key(&self) -> bool {
        self.waiting.back().unwrap_or(&self.key).is_some()
    }

    /// Queues a random key, or with `None` the beat that drops the key.
    pub fn send_key(&mut self, size: Option<Size>) -> Result<()> {
        let key = size.map(|size| sample::bytes(&mut self.random, size.bytes()));
        self.link.send_key(key.as_deref())?;
        self.newest = key.clone().unwrap_or(self.newest.clone());
        self.waiting.push_back(key);
        Ok(())
    }

    /// Runs until the core has taken a random key.
    pub fn load_key(&mut self, size: Size) -> Result<()> {
        self.send_key(Some(size))?;
        self.until(|rig| rig.waiting.is_empty())
    }

    /// A packet under the newest key, with so many bytes of associated data, text and tag.
    pub fn packet(&mut self, direction: Direction, lengths: [usize; 3]) -> Result<Vec<Beat>> {
        sample::of_shape(&mut self.random, &self.newest, direction, lengths)
    }

    /// Queues such a packet.
    pub fn send(&mut self, direction: Direction, lengths: [usize; 3]) -> Result<()> {
        self.packet(direction, lengths).map(|beats| self.link.send(beats))
    }

    pub fn tick(&mut self) -> Result<Edge> {
        let edge = self.link.tick()?;
        self.check_output(edge)?;
        if let Some(beat) = edge.input {
            let (now, begun) = (self.now(), self.key.clone().map(|key| (key, Vec::new())));
            let packet = self.open.take().or(begun);
            let (key, mut beats) =
                packet.ok_or_else(|| failed!("edge {now} took a header with no key"))?;
            beats.push(beat);
            self.owed.push_back((reference(&key, &beats)?[beats.len() - 1], now));
            self.open = (!beat.last).then_some((key, beats));
        }
        if edge.took_key {
            self.key = self.waiting.pop_front().flatten();
        }
        Ok(edge)
    }

    fn check_output(&mut self, edge: Edge) -> Result<()> {
        let (now, owed) = (self.now(), self.owed.front().map(|&(beat, _)| beat));
        let data = self.link.bench.get(self.link.bench.pin("m_axis_tdata")?);
        match edge.offered {
            Some(beat) if Some(beat) != owed => {
                return Err(failed!("edge {now} offers {beat:x?}, not {owed:x?}"));
            }
            None if data != 0 => return Err(failed!("edge {now} shows data with no beat")),
            _ => {}
        }
        if self.link.receive().is_some() {
            let passage = |(result, entered)| Passage { result, entered, left: now };
            self.passed.extend(self.owed.pop_front().map(passage));
        }
        Ok(())
    }

    pub fn zeroize(&mut self) -> Result<Edge> {
        let edge = self.link.zeroize()?;
        self.check_output(edge)?;
        self.owed.truncate(usize::from(edge.offered.is_some() && edge.output.is_none()));
        self.waiting.drain(..usize::from(edge.took_key));
        (self.key, self.open) = (None, None);
        Ok(edge)
    }

    pub fn reset(&mut self) -> Result<()> {
        self.owed.clear();
        self.waiting.clear();
        (self.key, self.open) = (None, None);
        self.link.reset()
    }

    pub fn wait(&mut self, cycles: u64) -> Result<()> {
        (0..cycles).try_for_each(|_| self.tick().map(drop))
    }

    pub fn until(&mut self, done: impl Fn(&Self) -> bool) -> Result<()> {
        let mut idle = 0;
        while !done(self) {
            idle = if self.tick()?.output.is_some() { 0 } else { idle + 1 };
            if idle > PATIENCE {
                return Err(failed!("the core hangs at edge {}", self.now()));
            }
        }
        Ok(())
    }

    /// Runs until every beat has come out, and gives all that have since the last call.
    pub fn drain(&mut self) -> Result<Vec<Passage>> {
        self.until(|rig| rig.link.unsent() == 0 && rig.owed.is_empty())?;
        Ok(std::mem::take(&mut self.passed))
    }
}

/// Whether the last beat of each packet was flagged.
pub fn verdicts(passages: &[Passage]) -> Vec<bool> {
    passages.iter().filter(|one| one.result.last).map(|one| one.result.flagged).collect()
}
