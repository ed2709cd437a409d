//! Whole messages through a peripheral, which does the chaining.

use super::{Beat, Host, registers};
use crate::drivers::{Cipher, Message};
use crate::{Result, failed};

const BLOCK: usize = 16;

impl Host {
    /// Keeps as many blocks written ahead as the peripheral takes. Reads wait for their result.
    fn through_ports(&mut self, text: &mut [u8]) -> Result<()> {
        let (blocks, mut sent) = (text.len().div_ceil(BLOCK), 0);
        for taken in 0..blocks {
            while sent < blocks.min(taken + self.depth) {
                let mut block = [0; BLOCK];
                block.iter_mut().zip(&text[sent * BLOCK..]).for_each(|(to, from)| *to = *from);
                self.write_bytes(registers::DATA_IN, &block)?;
                sent += 1;
            }
            let mut bytes = text[taken * BLOCK..].iter_mut();
            for _ in 0..4 {
                let word = self.read(registers::DATA_OUT)?.to_be_bytes();
                word.into_iter().zip(&mut bytes).for_each(|(from, to)| *to = from);
            }
        }
        Ok(())
    }

    /// Sends `text` as one packet, and replaces it with the packet that comes back.
    pub fn through_streams(&mut self, text: &mut [u8]) -> Result<()> {
        let beats: Vec<_> = Beat::packet(text).collect();
        let streams = self.streams.as_mut().ok_or_else(|| failed!("APB has no streams"))?;
        beats.iter().for_each(|beat| streams.send(*beat));
        for (sent, bytes) in beats.iter().zip(text.chunks_mut(BLOCK)) {
            let beat = self.until("beat on m_axis", |host| host.streams.as_mut()?.receive())?;
            if (beat.keep, beat.last, beat.ragged) != (sent.keep, sent.last, false) {
                return Err(failed!("a beat came back with another tkeep, tlast or tuser"));
            }
            bytes.copy_from_slice(&beat.data.to_le_bytes()[..bytes.len()]);
        }
        Ok(())
    }
}

impl Cipher for Host {
    fn start(&mut self, message: &Message) -> Result<()> {
        if self.streams.is_none() && self.depth == 0 {
            self.depth = registers::depth(self.read(registers::CAPS)?);
        }
        // On a stream each part is a packet, so the chain must outlast tlast.
        let chain = if self.streams.is_some() { registers::CTRL_CHAIN } else { 0 };
        let ctrl = registers::ctrl(message.mode, message.direction, message.key_size()?);
        self.write(registers::CTRL, ctrl | chain)?;
        self.write_bytes(registers::KEY, message.key)?;
        self.write_bytes(registers::IV, message.iv)
    }

    fn process(&mut self, text: &mut [u8]) -> Result<()> {
        if self.streams.is_some() { self.through_streams(text) } else { self.through_ports(text) }
    }

    fn cycles(&self) -> u64 {
        self.bench.cycles()
    }
}
