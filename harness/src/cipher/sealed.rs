//! Runs a stream of any length through GCM, GMAC, CCM, CMAC or XTS, in constant memory.

use std::io::{self, Read, Write};

use super::input::{Input, Spool};
use super::stream::Totals;
use super::{Header, Sealer};
use crate::catalogue::Core;
use crate::refmodel::Scheme;
use crate::{Context, Direction, Result, failed, refused};

/// Bytes handed to the hardware at a time.
const CHUNK: usize = 64 * 1024;

const BLOCK: usize = 16;

/// A message whose text is a stream. With a tag, the ciphertext is followed by it.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub core: &'a Core,
    pub header: Header<'a>,
    /// In XTS, the length of each data unit but the last. Without it, the input is one unit.
    pub unit_bytes: Option<u64>,
}

impl Job<'_> {
    /// The bytes at the end of the input that are not text.
    fn trailer(&self) -> usize {
        if self.header.direction == Direction::Decrypt { self.header.tag_bytes } else { 0 }
    }

    fn text_bytes(&self, input: u64) -> Result<u64> {
        let tag = self.trailer();
        input.checked_sub(tag as u64).ok_or_else(|| {
            refused!("the input has {input} bytes, which is too few to end in a tag of {tag}")
        })
    }

    /// Refuses what is wrong with the message, as far as the lengths are known.
    pub fn check(&self, aad: Option<u64>, input: Option<u64>) -> Result<()> {
        let check = |text| self.header.check(self.core, aad.unwrap_or(0), text);
        check(if self.header.scheme == Scheme::Xts { BLOCK as u64 } else { 0 })?;
        if let Some(unit) = self.unit_bytes {
            check(unit).map_err(|error| error.within("--unit-bytes"))?;
        }
        match (input, self.unit_bytes) {
            (Some(input), Some(unit)) if input > unit => {
                check((input - 1) % unit + 1).map_err(|error| error.within("the last data unit"))
            }
            (Some(input), _) => check(self.text_bytes(input)?),
            (None, _) => Ok(()),
        }
    }

    /// Transforms all of `input`. No plaintext reaches `output` unless its tag is right.
    pub fn run(
        &self,
        sealer: &mut dyn Sealer,
        mut aad: Input,
        mut input: Input,
        output: &mut dyn Write,
    ) -> Result<Totals> {
        let header = &self.header;
        // One byte too many is enough to refuse a stream that may have no end.
        let most = *header.scheme.text_bytes(header.nonce.len() as u64).end();
        let too_many = most.min(u32::MAX.into()) + 1 + self.trailer() as u64;
        let totals = match header.scheme {
            Scheme::Xts => self.units(sealer, input, too_many, output)?,
            Scheme::Ccm => {
                let (aad, input) = (aad.measured(1 << 32)?, input.measured(too_many)?);
                self.authenticated(sealer, aad, input, output)?
            }
            _ => self.authenticated(sealer, aad, input, output)?,
        };
        output.flush().context("cannot write the output")?;
        Ok(totals)
    }

    fn authenticated(
        &self,
        sealer: &mut dyn Sealer,
        aad: Input,
        input: Input,
        output: &mut dyn Write,
    ) -> Result<Totals> {
        let header = &self.header;
        let declared = input.length.map_or(Ok(0), |length| self.text_bytes(length))?;
        sealer.begin(header, aad.length.unwrap_or(0), declared)?;
        self.in_parts(aad, 0, |part, last| sealer.absorb(part, last))?;
        if header.direction == Direction::Encrypt {
            let (text, _) = self.text(sealer, input, output)?;
            let tag = sealer.end(header, &[])?.unwrap_or_default();
            output.write_all(&tag).context("cannot write the output")?;
            return Ok(Totals { read: text, written: text + tag.len() as u64 });
        }
        let mut held = Spool::new();
        let (text, tag) = self.text(sealer, input, &mut held)?;
        sealer.end(header, &tag)?.ok_or_else(|| {
            failed!(
                "the tag is wrong: the input is damaged, or the key, IV or associated data differs"
            )
        })?;
        io::copy(&mut held.replay()?, output).context("cannot write the output")?;
        Ok(Totals { read: text + tag.len() as u64, written: text })
    }

    /// The data units of XTS, whose tweak counts up as a little-endian number.
    fn units(
        &self,
        sealer: &mut dyn Sealer,
        mut input: Input,
        too_many: u64,
        output: &mut dyn Write,
    ) -> Result<Totals> {
        self.check(None, None)?;
        let first = u128::from_le_bytes(self.header.nonce.try_into().expect("it was checked"));
        let mut total = 0;
        for index in 0.. {
            let unit = input.measured(self.unit_bytes.unwrap_or(too_many))?;
            let length = unit.length.unwrap_or(0);
            if length == 0 && index > 0 {
                break;
            }
            self.check(None, Some(total + length))?;
            let header = Header { nonce: &first.wrapping_add(index).to_le_bytes(), ..self.header };
            sealer.begin(&header, 0, length)?;
            total += self.text(sealer, unit, output)?.0;
            sealer.end(&header, &[])?;
        }
        Ok(Totals { read: total, written: total })
    }

    /// Runs the text segment. It gives the length of the text, and the tag that followed it.
    fn text(
        &self,
        sealer: &mut dyn Sealer,
        input: Input,
        to: &mut dyn Write,
    ) -> Result<(u64, Vec<u8>)> {
        let mut sent = 0;
        self.in_parts(input, self.trailer(), |part, last| {
            sent += part.len() as u64;
            self.header.check(self.core, 0, sent)?;
            sealer.transform(part, last)?;
            to.write_all(part).context("cannot write the output")
        })
    }

    /// Makes the tag of a MAC, or checks `tag`, as [`Sealer::end`] does. It also gives the input's length.
    pub fn mac(
        &self,
        sealer: &mut dyn Sealer,
        input: Input,
        tag: &[u8],
    ) -> Result<(u64, Option<Vec<u8>>)> {
        sealer.begin(&self.header, 0, 0)?;
        let (length, _) = self.in_parts(input, 0, |part, last| sealer.absorb(part, last))?;
        Ok((length, sealer.end(&self.header, tag)?))
    }

    /// Hands on all but the last `trailer` bytes of an input, in the parts that a [`Sealer`] takes.
    /// It gives how many that was, and the trailer.
    fn in_parts(
        &self,
        Input { mut reader, length }: Input,
        trailer: usize,
        mut each: impl FnMut(&mut [u8], bool) -> Result<()>,
    ) -> Result<(u64, Vec<u8>)> {
        let is_declared = matches!(self.header.scheme, Scheme::Ccm | Scheme::Xts);
        let full = CHUNK + BLOCK + trailer;
        let (mut buffer, mut total) = (Vec::new(), 0);
        loop {
            let mut more = reader.by_ref().take((full - buffer.len()) as u64);
            total += more.read_to_end(&mut buffer).context("cannot read the input")? as u64;
            if buffer.len() < full {
                break;
            }
            each(&mut buffer[..CHUNK], false)?;
            buffer.drain(..CHUNK);
        }
        if is_declared && length != Some(total) {
            return Err(refused!("the input is shorter than its file's size said"));
        } else if buffer.len() < trailer {
            self.text_bytes(total)?;
        }
        let tag = buffer.split_off(buffer.len() - trailer);
        each(&mut buffer, true)?;
        Ok((total - trailer as u64, tag))
    }
}
