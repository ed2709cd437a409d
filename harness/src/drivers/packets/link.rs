//! The pins of a core that takes packets: its key channel, and both ends of its stream.

use super::{Beat, Kind};
use crate::drivers::channel::Channel;
use crate::drivers::engine::{PATIENCE, size_code};
use crate::drivers::noise::Noise;
use crate::sim::{Bench, Pin};
use crate::{Result, Size, failed, refused};

/// The `key_len` that leaves the core with no key.
const NO_KEY: u128 = 3;

/// What happened on one edge. It has no `Debug`, which keeps text out of logs.
#[derive(Clone, Copy)]
pub struct Edge {
    /// Whether the oldest waiting key was taken.
    pub took_key: bool,
    /// The beat that the core took.
    pub input: Option<Beat>,
    /// The beat that the core offered,
    pub offered: Option<Beat>,
    /// and the same if it was taken.
    pub output: Option<Beat>,
}

/// Keys and beats are queued, and move as [`tick`](Self::tick) runs the clock.
pub struct Link {
    pub bench: Bench,
    /// Delays the keys and the beats that go in.
    pub source: Noise,
    /// Delays the beats that come out.
    pub sink: Noise,
    /// Holds `m_axis_tready` low.
    pub blocked: bool,
    zeroize: Pin,
    /// `key_len`, then the first and the second half of `key_data`.
    keys: Channel<3>,
    input: Channel<4>,
    output: Channel<4>,
}

fn from_pins([data, keep, last, user]: [u128; 4]) -> Beat {
    let kind = Kind::ALL[user as usize % Kind::ALL.len()];
    Beat { kind, data, keep: keep as u16, last: last == 1, flagged: user >> 2 == 1 }
}

impl Link {
    /// Drives a simulation that has just been reset.
    pub fn new(bench: Bench) -> Result<Self> {
        const SIGNALS: [&str; 4] = ["data", "keep", "last", "user"];
        let key = bench.pin("key_data")?;
        if key.width != 256 {
            return Err(failed!("key_data has {} bits, not 256", key.width));
        }
        let half = |words| Pin { offset: key.offset + words, width: 128 };
        Ok(Self {
            source: Noise::default(),
            sink: Noise::default(),
            blocked: false,
            zeroize: bench.pin("zeroize")?,
            keys: Channel::of_pins(&bench, "key_", [bench.pin("key_len")?, half(4), half(0)])?,
            input: Channel::new(&bench, "s_axis_t", SIGNALS)?,
            output: Channel::new(&bench, "m_axis_t", SIGNALS)?,
            bench,
        })
    }

    /// Queues a key, or with `None` the beat that drops it. With noise at the source, the bits
    /// that are not the key's are junk.
    pub fn send_key(&mut self, key: Option<&[u8]>) -> Result<()> {
        let size = |key: &[u8]| {
            Size::from_bytes(key.len()).ok_or_else(|| refused!("a key has 128, 192 or 256 bits"))
        };
        let code = key.map(size).transpose()?.map_or(NO_KEY, |size| size_code(size).into());
        let (key, mut halves) = (key.unwrap_or_default(), [[0; 16]; 2]);
        let (own, rest) = halves.as_flattened_mut().split_at_mut(key.len());
        own.copy_from_slice(key);
        self.source.fill(rest);
        let [first, second] = halves.map(u128::from_be_bytes);
        self.keys.beats.push_back([code, first, second]);
        Ok(())
    }

    /// Runs until the core has taken a key. It applies to every header that is queued after this.
    pub fn load_key(&mut self, key: &[u8]) -> Result<()> {
        self.send_key(Some(key))?;
        self.until("key_ready", |link| (link.keys.unsent() == 0).then_some(()))
    }

    pub fn send(&mut self, beats: impl IntoIterator<Item = Beat>) {
        let pins = |beat: Beat| [beat.data, beat.keep.into(), beat.last.into(), beat.kind as u128];
        self.input.beats.extend(beats.into_iter().map(pins));
    }

    /// How many beats the core has yet to take.
    pub fn unsent(&self) -> usize {
        self.input.unsent()
    }

    /// The oldest beat that has come out.
    pub fn receive(&mut self) -> Option<Beat> {
        self.output.beats.pop_front().map(from_pins)
    }

    /// Runs until there is one to [`receive`](Self::receive).
    pub fn result(&mut self) -> Result<Beat> {
        self.until("beat on m_axis", Self::receive)
    }

    /// Sends beats, and runs until as many have come out.
    pub fn exchange(&mut self, beats: &[Beat]) -> Result<Vec<Beat>> {
        self.send(beats.iter().copied());
        beats.iter().map(|_| self.result()).collect()
    }

    /// One clock cycle, in which every channel moves on.
    pub fn tick(&mut self) -> Result<Edge> {
        self.drive();
        self.bench.cycle()?;
        let offered = self.output.sample_take(&self.bench)?.map(from_pins);
        Ok(Edge {
            took_key: self.keys.sample_offer(&self.bench).is_some(),
            input: self.input.sample_offer(&self.bench).map(from_pins),
            offered,
            output: offered.filter(|_| self.bench.is_high(self.output.ready)),
        })
    }

    /// A [`tick`](Self::tick) with `zeroize` high. The core discards a key or a beat that it takes
    /// on this edge, and the others stay in their queues.
    pub fn zeroize(&mut self) -> Result<Edge> {
        self.bench.set(self.zeroize, true);
        let edge = self.tick();
        self.bench.set(self.zeroize, false);
        edge
    }

    /// Resets the core and both ends of its stream for one cycle, forgetting every key and beat.
    pub fn reset(&mut self) -> Result<()> {
        self.keys.clear();
        self.input.clear();
        self.output.clear();
        self.drive();
        self.bench.reset()
    }

    fn drive(&mut self) {
        self.keys.offer(&mut self.bench, &mut self.source);
        self.input.offer(&mut self.bench, &mut self.source);
        self.bench.set(self.output.ready, !self.blocked && !self.sink.stalls());
    }

    /// Runs until `found` gives something.
    fn until<T>(&mut self, what: &str, mut found: impl FnMut(&mut Self) -> Option<T>) -> Result<T> {
        for _ in 0..PATIENCE {
            if let Some(value) = found(self) {
                return Ok(value);
            }
            self.tick()?;
        }
        Err(failed!("the core hangs: no {what} in {PATIENCE} cycles"))
    }
}
