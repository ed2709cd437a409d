//! What a driver offers for GCM, GMAC, CCM, CMAC and XTS, whatever the core's ports.

use super::Header;
use crate::Result;

/// What the hardware made of a whole message. It has no `Debug`, which keeps text out of logs.
pub(crate) struct Answer {
    /// Empty if the tag was wrong.
    pub text: Vec<u8>,
    /// The tag that was made. Empty if one was checked, and in XTS.
    pub tag: Vec<u8>,
    /// False only if a tag was checked, and was wrong.
    pub passed: bool,
}

impl Answer {
    /// `tag` is as [`Sealer::end`] gives it.
    pub fn new(text: Vec<u8>, tag: Option<Vec<u8>>) -> Self {
        match tag {
            Some(tag) => Self { text, tag, passed: true },
            None => Self { text: Vec::new(), tag: Vec::new(), passed: false },
        }
    }
}

/// A simulated core that runs one message of a scheme after another, with no reset between them.
///
/// A message is [`run`](Self::run) whole, or else in parts: [`begin`](Self::begin), then the
/// segments that its scheme has, then [`end`](Self::end).
pub(crate) trait Sealer: Send {
    /// Refuses a message that is malformed, or else loads its keys and sends its nonce. Only CCM
    /// and XTS are held to the two lengths; for the others, any that the scheme allows will do.
    fn begin(&mut self, header: &Header, aad_bytes: u64, text_bytes: u64) -> Result<()>;

    /// Sends more associated data, or more of a MAC's message. Each part but the `last` is whole
    /// blocks, and the last is empty only if it is the first.
    fn absorb(&mut self, part: &[u8], last: bool) -> Result<()>;

    /// Transforms more text in place, in parts as for [`absorb`](Self::absorb). In XTS, the last part
    /// has at least one whole block. Plaintext comes out before its tag is checked.
    fn transform(&mut self, part: &mut [u8], last: bool) -> Result<()>;

    /// Ends the message. Encrypting, it gives the tag; decrypting, it gives an empty one if `tag`
    /// is right, and `None` if it is wrong.
    fn end(&mut self, header: &Header, tag: &[u8]) -> Result<Option<Vec<u8>>>;

    /// Clock cycles simulated so far.
    fn cycles(&self) -> u64;

    /// Runs a whole message. `aad` is the associated data, or the message of a MAC.
    fn run(&mut self, header: &Header, aad: &[u8], text: &[u8], tag: &[u8]) -> Result<Answer> {
        let mut text = text.to_vec();
        self.begin(header, aad.len() as u64, text.len() as u64)?;
        if header.scheme.has_tag() {
            self.absorb(aad, true)?;
        }
        if header.scheme.has_text() {
            self.transform(&mut text, true)?;
        }
        Ok(Answer::new(text, self.end(header, tag)?))
    }
}
