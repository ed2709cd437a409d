//! Runs a stream of any length through a cipher in constant memory, with or without padding.

use std::io::{Read, Write};

use super::{Cipher, Message};
use crate::{Context, Direction, Result, refused};

/// Bytes handed to the cipher at a time: whole blocks of every size, and enough of them that the
/// time a pipeline takes to drain does not count.
const CHUNK: usize = 96 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Padding {
    /// 1 to a block's worth of bytes, each holding their number
    Pkcs7,
    /// The text must be whole blocks
    None,
}

pub struct Totals {
    pub read: u64,
    pub written: u64,
}

/// Refuses a length that the message's mode cannot take.
pub fn check_length(message: &Message, padding: Padding, length: u64) -> Result<()> {
    let block = message.block.bytes();
    let padded = padding == Padding::Pkcs7;
    if message.mode.is_stream() || (padded && message.direction == Direction::Encrypt) {
        Ok(())
    } else if !length.is_multiple_of(block as u64) {
        Err(refused!(
            "the input has {length} bytes, which is not a whole number of {block}-byte blocks"
        ))
    } else if padded && length == 0 {
        Err(refused!("the input is empty, but a padded ciphertext has at least one block"))
    } else {
        Ok(())
    }
}

/// Transforms all of `input`. Stream modes take no padding, whatever `padding` says.
pub fn run(
    cipher: &mut dyn Cipher,
    message: &Message,
    padding: Padding,
    input: &mut dyn Read,
    output: &mut dyn Write,
) -> Result<Totals> {
    let block = message.block.bytes();
    let padded = padding == Padding::Pkcs7 && !message.mode.is_stream();
    let mut totals = Totals { read: 0, written: 0 };
    let mut text = Vec::with_capacity(CHUNK + 2 * block);
    cipher.start(message)?;
    loop {
        let start = text.len();
        let count =
            input.take(CHUNK as u64).read_to_end(&mut text).context("cannot read the input")?;
        totals.read += count as u64;
        let last = count < CHUNK;
        if last {
            check_length(message, padding, totals.read)?;
        }
        if padded && last && message.direction == Direction::Encrypt {
            let missing = block - count % block;
            text.resize(text.len() + missing, missing as u8);
        }
        cipher.process(&mut text[start..])?;
        // Any chunk's last block may turn out to hold the padding, so it waits for the next.
        let withheld = match (padded && message.direction == Direction::Decrypt, last) {
            (false, _) => 0,
            (true, false) => block,
            (true, true) => padding_length(&text[text.len() - block..])?,
        };
        let ready = text.len() - withheld;
        output
            .write_all(&text[..ready])
            .and_then(|()| output.flush())
            .context("cannot write the output")?;
        totals.written += ready as u64;
        text.drain(..ready);
        if last {
            return Ok(totals);
        }
    }
}

fn padding_length(block: &[u8]) -> Result<usize> {
    let count = block[block.len() - 1];
    let length = usize::from(count);
    if (1..=block.len()).contains(&length)
        && block[block.len() - length..].iter().all(|&byte| byte == count)
    {
        Ok(length)
    } else {
        Err(refused!(
            "bad padding: the key, IV or mode is wrong, or the input is damaged or needs --padding none"
        ))
    }
}
