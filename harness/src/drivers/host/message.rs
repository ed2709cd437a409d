//! Whole messages through a peripheral, which does the chaining.

use super::beats::Mark;
use super::{Host, registers};
use crate::drivers::{Cipher, Message};
use crate::{Result, failed};

impl Host {
    /// Sends `text` as one packet, and replaces it with the packet that comes back.
    pub fn through_streams(&mut self, text: &mut [u8]) -> Result<()> {
        match self.streams {
            None => Err(failed!("APB has no streams")),
            Some(_) if text.is_empty() => Ok(()),
            Some(_) => self.exchange(text, Mark::Last),
        }
    }
}

impl Cipher for Host {
    fn start(&mut self, message: &Message) -> Result<()> {
        self.learn_depth()?;
        // On a stream each part is a packet, so the chain must outlast tlast.
        let chain = if self.streams.is_some() { registers::CTRL_CHAIN } else { 0 };
        let ctrl = registers::ctrl(message.mode, message.direction, message.key_size()?);
        self.write(registers::CTRL, ctrl | chain)?;
        self.write_bytes(registers::KEY, message.key)?;
        self.write_bytes(registers::IV, message.iv)
    }

    fn process(&mut self, text: &mut [u8]) -> Result<()> {
        if self.streams.is_some() {
            self.through_streams(text)
        } else {
            self.exchange(text, Mark::None)
        }
    }

    fn cycles(&self) -> u64 {
        self.bench.cycles()
    }
}
