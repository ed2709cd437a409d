//! A stream to be read once, which can be made to tell its length beforehand.

use std::io::{self, Read, Seek, Write};

use tempfile::SpooledTempFile;

use crate::{Context, Result};

/// How many bytes a [`Spool`] keeps in memory before it moves to a file.
const IN_MEMORY: usize = 1 << 20;

/// Bytes that are set aside. Many go to a temporary file that has no name, so that no other user can
/// open it and nothing is left of it however the command ends.
pub(crate) struct Spool(SpooledTempFile);

impl Spool {
    pub fn new() -> Self {
        Self(SpooledTempFile::new(IN_MEMORY))
    }

    /// Gives all that was written, from its start.
    pub fn replay(mut self) -> Result<impl Read> {
        self.0.rewind().context("cannot read a temporary file")?;
        Ok(self.0)
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(|cause| {
            let folder = std::env::temp_dir();
            io::Error::other(format!("a temporary file in {}: {cause}", folder.display()))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub(crate) struct Input<'a> {
    pub reader: Box<dyn Read + 'a>,
    /// How many bytes are left, if that is known.
    pub length: Option<u64>,
}

impl<'a> Input<'a> {
    pub fn of_bytes(bytes: Vec<u8>) -> Self {
        Self { length: Some(bytes.len() as u64), reader: Box::new(io::Cursor::new(bytes)) }
    }

    /// The next `most` bytes, or all that are left, with their length known.
    pub fn measured(&mut self, most: u64) -> Result<Input<'_>> {
        if let Some(left) = &mut self.length {
            let length = most.min(*left);
            *left -= length;
            let reader = Box::new(self.reader.by_ref().take(length));
            return Ok(Input { reader, length: Some(length) });
        }
        let mut spool = Spool::new();
        let length = io::copy(&mut self.reader.by_ref().take(most), &mut spool)
            .context("cannot set the input aside")?;
        if length < most {
            self.length = Some(0);
        }
        Ok(Input { reader: Box::new(spool.replay()?), length: Some(length) })
    }
}
