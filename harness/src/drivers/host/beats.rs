//! Parts of a message as beats, on whichever bus a peripheral has.

use super::{Beat, Host, registers};
use crate::{Result, failed};

const BLOCK: usize = 16;

/// Beats queued on a stream ahead of the one on offer, so that it never idles.
const AHEAD: usize = 2;

/// What becomes of the mark on the last beat of a part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// The segment ends with this part. If the part is empty, it is one empty beat.
    Last,
    /// More follows, or the bus has no mark to set.
    None,
}

fn beats(part: &[u8], mark: Mark) -> impl Iterator<Item = Beat> {
    let ends = mark == Mark::Last;
    let empty = (ends && part.is_empty()).then_some(Beat { last: true, ..Beat::default() });
    Beat::packet(part).map(move |beat| Beat { last: beat.last && ends, ..beat }).chain(empty)
}

impl Host {
    /// Reads CAPS.DEPTH, which `exchange` needs on APB, unless it is known.
    pub(super) fn learn_depth(&mut self) -> Result<()> {
        if self.streams.is_none() && self.depth == 0 {
            self.depth = registers::depth(self.read(registers::CAPS)?);
        }
        Ok(())
    }

    fn put(&mut self, beat: Beat) -> Result<()> {
        if let Some(streams) = &mut self.streams {
            streams.send(beat);
            return Ok(());
        }
        if beat.last {
            self.write(registers::map::LAST, beat.keep.count_ones())?;
        }
        self.write_bytes(registers::DATA_IN, &beat.data.to_le_bytes())
    }

    /// The next result, which answers `sent`. On APB, the reads wait for it.
    fn get(&mut self, sent: Beat) -> Result<Beat> {
        if self.streams.is_some() {
            return self.until("beat on m_axis", |host| host.streams.as_mut()?.receive());
        }
        let mut bytes = [0; BLOCK];
        for word in bytes.as_chunks_mut().0 {
            *word = self.read(registers::DATA_OUT)?.to_be_bytes();
        }
        Ok(Beat { data: u128::from_le_bytes(bytes), ..sent })
    }

    /// Sends a part whose beats have no results.
    pub(super) fn feed(&mut self, part: &[u8], mark: Mark) -> Result<()> {
        for beat in beats(part, mark) {
            self.put(beat)?;
            let has_room =
                |host: &mut Self| host.streams.as_ref().is_none_or(|s| s.unsent() <= AHEAD);
            self.until("s_axis_tready", |host| has_room(host).then_some(()))?;
        }
        Ok(())
    }

    /// Sends one beat that ends a segment, and gives its result, whatever its shape.
    pub(super) fn ask(&mut self, part: &[u8]) -> Result<Beat> {
        self.feed(part, Mark::Last)?;
        self.get(Beat::default())
    }

    /// Sends a part and replaces it with its results, keeping as many beats ahead as the bus takes.
    pub(super) fn exchange(&mut self, part: &mut [u8], mark: Mark) -> Result<()> {
        let beats: Vec<_> = beats(part, mark).collect();
        let depth = if self.streams.is_some() { beats.len() } else { self.depth };
        let (mut unsent, mut places) = (beats.iter(), part.chunks_mut(BLOCK));
        unsent.by_ref().take(depth).try_for_each(|beat| self.put(*beat))?;
        for &sent in &beats {
            let beat = self.get(sent)?;
            if (beat.keep, beat.last, beat.ragged) != (sent.keep, sent.last, false) {
                return Err(failed!("a beat came back with another tkeep, tlast or tuser"));
            }
            if let Some(place) = places.next() {
                place.copy_from_slice(&beat.data.to_le_bytes()[..place.len()]);
            }
            unsent.next().map_or(Ok(()), |beat| self.put(*beat))?;
        }
        Ok(())
    }
}
