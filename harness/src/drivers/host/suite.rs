//! Messages in GCM, GMAC, CCM, CMAC and XTS through a suite peripheral.

use super::Host;
use super::beats::Mark;
use super::registers::{self, map};
use crate::catalogue::Core;
use crate::drivers::{Header, Sealer};
use crate::refmodel::Scheme;
use crate::sim::Bench;
use crate::{Direction, Result, failed};

/// A simulated suite peripheral that runs one message after another, with no reset between them.
pub(crate) struct Suite {
    pub host: Host,
    /// What the slots hold. Not writing it again keeps GCM's hash subkey.
    keys: Vec<Vec<u8>>,
}

impl Suite {
    /// Drives a simulation that has just been reset.
    pub fn attach(core: &Core, bench: Bench) -> Result<Self> {
        Ok(Self { host: Host::new(core, bench)?, keys: Vec::new() })
    }

    /// Reads OUTCOME, and clears it for the next message.
    pub fn take_outcome(&mut self) -> Result<u32> {
        let outcome = self.host.read(map::OUTCOME)?;
        self.host.write(map::OUTCOME, outcome).map(|()| outcome)
    }
}

impl Sealer for Suite {
    fn begin(&mut self, header: &Header, aad_bytes: u64, text_bytes: u64) -> Result<()> {
        header.check(&self.host.core, aad_bytes, text_bytes)?;
        self.host.learn_depth()?;
        let (scheme, keys) = (header.scheme, header.keys());
        let ctrl =
            registers::suite_ctrl(scheme, header.direction, header.key_size()?, header.tag_bytes);
        if self.keys != keys {
            for (slot, key) in [0, map::CTRL_SLOT].into_iter().zip(&keys) {
                self.host.write(map::CTRL, ctrl | slot)?;
                self.host.write_bytes(map::KEY, key)?;
            }
            self.keys = keys.iter().map(|key| key.to_vec()).collect();
        }
        self.host.write(map::CTRL, ctrl)?;
        if matches!(scheme, Scheme::Ccm | Scheme::Xts) {
            self.host.write(map::AAD_BYTES, aad_bytes as u32)?;
            self.host.write(map::TEXT_BYTES, text_bytes as u32)?;
        }
        if scheme.has_nonce() { self.host.feed(header.nonce, Mark::Last) } else { Ok(()) }
    }

    fn absorb(&mut self, part: &[u8], last: bool) -> Result<()> {
        self.host.feed(part, if last { Mark::Last } else { Mark::None })
    }

    fn transform(&mut self, part: &mut [u8], last: bool) -> Result<()> {
        self.host.exchange(part, if last { Mark::Last } else { Mark::None })
    }

    fn end(&mut self, header: &Header, tag: &[u8]) -> Result<Option<Vec<u8>>> {
        let (mut made, mut flagged) = (Vec::new(), false);
        let checks = header.scheme.has_tag() && header.direction == Direction::Decrypt;
        if checks {
            assert_eq!(tag.len(), header.tag_bytes, "the tag is not as long as its header says");
            flagged = self.host.ask(tag)?.ragged;
        } else if header.scheme.has_tag() {
            made.resize(header.tag_bytes, 0);
            self.host.exchange(&mut made, Mark::Last)?;
        }
        let outcome = self.take_outcome()?;
        match outcome {
            map::OUTCOME_PASSED if !flagged => Ok(Some(made)),
            map::OUTCOME_TAG_WRONG if checks && flagged == self.host.streams.is_some() => Ok(None),
            _ => Err(failed!(
                "a well-formed {} message ended with OUTCOME {outcome:#x}",
                header.scheme
            )),
        }
    }

    fn cycles(&self) -> u64 {
        self.host.bench.cycles()
    }
}
