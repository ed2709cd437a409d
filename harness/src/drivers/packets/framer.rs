//! Messages in GCM and GMAC, each as one packet.

use std::collections::VecDeque;

use super::beat::LANES;
use super::{Beat, Kind, Link};
use crate::catalogue::Core;
use crate::drivers::{Answer, Header, Sealer};
use crate::sim::Bench;
use crate::{Direction, Result, failed};

/// Beats that may await their results before more are queued: more than any pipeline holds.
const AHEAD: usize = 256;

pub(crate) struct Framer {
    pub link: Link,
    core: Core,
    /// The key that was loaded last. Not loading it again saves its expansion.
    key: Vec<u8>,
    /// The beats whose results have not been read.
    awaited: VecDeque<Beat>,
}

impl Framer {
    /// Drives a simulation that has just been reset.
    pub fn attach(core: &Core, bench: Bench) -> Result<Self> {
        let link = Link::new(bench)?;
        Ok(Self { link, core: core.clone(), key: Vec::new(), awaited: VecDeque::new() })
    }

    fn send(&mut self, beats: impl IntoIterator<Item = Beat>) {
        for beat in beats {
            self.link.send([beat]);
            self.awaited.push_back(beat);
        }
    }

    /// Reads results until only `most` are awaited, and gives those that are no mere echo.
    fn collect(&mut self, most: usize) -> Result<Vec<Beat>> {
        let mut results = Vec::new();
        for sent in self.awaited.drain(..self.awaited.len().saturating_sub(most)) {
            let result = self.link.result()?;
            let data = result.data & sent.mask();
            let allowed = match sent.kind {
                Kind::Header | Kind::AssociatedData => sent,
                Kind::Text => Beat { data, ..sent },
                Kind::Tag => Beat { data, flagged: result.flagged, ..sent },
            };
            if result != allowed {
                return Err(failed!(
                    "a beat came back with another tkeep, tlast or tuser, or with data that it may not have"
                ));
            }
            results.extend(matches!(sent.kind, Kind::Text | Kind::Tag).then_some(result));
        }
        Ok(results)
    }

    /// Ends the packet, and gives the text that was still to come, with the verdict of [`Sealer::end`].
    fn finish(&mut self, header: &Header, tag: &[u8]) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
        let checks = header.direction == Direction::Decrypt;
        let tag = if checks { tag } else { &[0; LANES][..header.tag_bytes] };
        assert_eq!(tag.len(), header.tag_bytes, "the tag is not as long as its header says");
        self.send([Beat::new(Kind::Tag, tag)]);
        let mut results = self.collect(0)?;
        let last = results.pop().expect("a tag was sent");
        let verdict = match (checks, last.flagged) {
            (false, false) => Some(last.bytes().collect()),
            (false, true) => return Err(failed!("a well-formed encryption came back flagged")),
            (true, _) if last.data != 0 => return Err(failed!("a decryption gave out a tag")),
            (true, flagged) => (!flagged).then(Vec::new),
        };
        Ok((results.into_iter().flat_map(Beat::bytes).collect(), verdict))
    }
}

impl Sealer for Framer {
    fn begin(&mut self, header: &Header, aad_bytes: u64, text_bytes: u64) -> Result<()> {
        header.check(&self.core, aad_bytes, text_bytes)?;
        if self.key != header.key {
            self.link.load_key(header.key)?;
            self.key = header.key.to_vec();
        }
        let iv = header.nonce.try_into().expect("it was checked");
        self.send([Beat::header(header.direction, iv)]);
        Ok(())
    }

    fn absorb(&mut self, part: &[u8], _last: bool) -> Result<()> {
        self.send(Beat::segment(Kind::AssociatedData, part));
        self.collect(AHEAD).map(drop)
    }

    fn transform(&mut self, part: &mut [u8], _last: bool) -> Result<()> {
        self.send(Beat::segment(Kind::Text, part));
        let results = self.collect(0)?.into_iter().flat_map(Beat::bytes);
        part.iter_mut().zip(results).for_each(|(place, byte)| *place = byte);
        Ok(())
    }

    fn end(&mut self, header: &Header, tag: &[u8]) -> Result<Option<Vec<u8>>> {
        self.finish(header, tag).map(|(_, verdict)| verdict)
    }

    fn cycles(&self) -> u64 {
        self.link.bench.cycles()
    }

    /// The tag follows the text at once, with no wait for the text's results.
    fn run(&mut self, header: &Header, aad: &[u8], text: &[u8], tag: &[u8]) -> Result<Answer> {
        self.begin(header, aad.len() as u64, text.len() as u64)?;
        self.absorb(aad, true)?;
        self.send(Beat::segment(Kind::Text, text));
        self.finish(header, tag).map(|(text, verdict)| Answer::new(text, verdict))
    }
}
