//! The driver's messages in GCM, GMAC, CCM, CMAC and XTS, against the reference model.

use bluedael::Direction::{Decrypt, Encrypt};
use bluedael::assets;
use bluedael::output::{self, Scratch};
use bluedael::refmodel::{Envelope, Scheme};

use super::*;

/// OUTCOME's offset, and its bits PASSED and TAG_WRONG.
const OUTCOME: (u8, u32, u32) = (0x40, 1, 4);

#[derive(Clone)]
pub struct Sample {
    pub scheme: Scheme,
    pub key: Vec<u8>,
    pub nonce: Vec<u8>,
    pub aad: Vec<u8>,
    pub text: Vec<u8>,
    tag_bytes: usize,
}

impl Sample {
    /// Successive seeds go through the key sizes, the nonces, the tags and the edges of a block.
    pub fn new(scheme: Scheme, seed: usize) -> Self {
        let pick = |choices: &[usize]| choices[seed % choices.len()];
        let aad = pick(&[20, 0, 16, 1, 32, 47, 0]);
        let text = pick(&[37, 16, 0, 64, 1, 15, 0, 49]);
        let (nonce, aad, text, tag_bytes) = match scheme {
            Scheme::Gcm => (pick(&[12, 1, 16, 12, 33]), aad, text, pick(&[16, 4, 8, 13])),
            Scheme::Gmac => (pick(&[12, 1, 16, 12, 33]), aad, 0, pick(&[16, 4, 8, 13])),
            Scheme::Ccm => (pick(&[13, 7, 12, 9, 10]), aad, text, pick(&[16, 4, 10])),
            Scheme::Cmac => (0, aad, 0, pick(&[16, 1, 7])),
            Scheme::Xts => (16, 0, 16 + text, 0),
        };
        let key = if scheme == Scheme::Xts { pick(&[32, 64]) } else { pick(&[16, 24, 32]) };
        let part = |salt: u8, length| pattern(salt ^ seed as u8, length);
        let (key, nonce) = (part(0x10, key), part(0x20, nonce));
        Self { scheme, key, nonce, aad: part(0x30, aad), text: part(0x40, text), tag_bytes }
    }

    /// The text and the tag that go in, and those that should be left.
    pub fn texts(&self, direction: Direction) -> [Vec<u8>; 2] {
        let Self { scheme, ref key, ref nonce, ref aad, .. } = *self;
        let (mut sealed, mut tag) = (self.text.clone(), vec![0; self.tag_bytes]);
        Envelope { scheme, key, nonce, aad }.seal(&mut sealed, &mut tag).unwrap();
        sealed.extend(&tag);
        match direction {
            Encrypt => [[&self.text[..], &vec![0xff; tag.len()]].concat(), sealed],
            Decrypt => [sealed, [&self.text[..], &tag].concat()],
        }
    }
}

impl Driver<'_> {
    /// The result of a call that takes one number.
    pub fn with(&mut self, name: &str, number: u32) -> Result<u32> {
        Ok(self.call(name, [number, 0], &mut [])?.0)
    }

    pub fn load(&mut self, sample: &Sample) -> Result<u32> {
        let call = if sample.scheme == Scheme::Xts { "set_xts_key" } else { "set_key" };
        self.result(call, &sample.key)
    }

    fn set_up(&mut self, sample: &Sample) -> Result<()> {
        let numbers = [sample.scheme as u32 + 1, sample.tag_bytes as u32];
        self.call("iv", numbers, &mut sample.nonce.clone())?;
        self.call("data", [sample.text.len() as u32, 0], &mut sample.aad.clone()).map(drop)
    }

    fn one_shot(&mut self, sample: &Sample, direction: Direction, bytes: &mut [u8]) -> Result<u32> {
        self.set_up(sample)?;
        Ok(self.call("whole", [direction as u32, 0], bytes)?.0)
    }

    /// The result of a one-shot call, whose bytes must be right if it succeeds.
    pub fn attempt(&mut self, sample: &Sample, direction: Direction) -> Result<u32> {
        let [mut bytes, wanted] = sample.texts(direction);
        let result = self.one_shot(sample, direction, &mut bytes)?;
        if result == OK { same(bytes, wanted).map(|()| OK) } else { Ok(result) }
    }

    /// Begins the bench's first or second message.
    pub fn open(&mut self, message: u32, sample: &Sample, direction: Direction) -> Result<u32> {
        self.set_up(sample)?;
        Ok(self.call("begin", [message, direction as u32], &mut [])?.0)
    }

    pub fn add_text(&mut self, text: &[u8]) -> Result<(u32, Vec<u8>)> {
        let mut bytes = [text, &[0; 31]].concat();
        let (result, written) = self.call("add_text", [0, text.len() as u32], &mut bytes)?;
        Ok((result, bytes[..written as usize].to_vec()))
    }

    /// Gives the rest of the text, and then the tag.
    pub fn end(&mut self, call: &str, tag: &[u8]) -> Result<(u32, Vec<u8>)> {
        let mut bytes = [&[0; 15], tag].concat();
        let (result, written) = self.call(call, [0, 0], &mut bytes)?;
        bytes.drain(written as usize..15);
        Ok((result, bytes))
    }

    /// Runs the first message in parts of `step` bytes, and does something after each call.
    pub fn in_parts(
        &mut self,
        (sample, direction): (&Sample, Direction),
        step: usize,
        mut between: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let [input, wanted] = sample.texts(direction);
        let (text, tag) = input.split_at(sample.text.len());
        same(self.open(0, sample, direction)?, OK)?;
        between(self)?;
        for part in sample.aad.chunks(step) {
            same(self.result("add_data", part)?, OK)?;
            between(self)?;
        }
        let mut output = Vec::new();
        for part in text.chunks(step) {
            let (result, bytes) = self.add_text(part)?;
            same(result, OK)?;
            output.extend(bytes);
            between(self)?;
        }
        let checks = direction == Decrypt && sample.scheme.has_tag();
        let (result, rest) = self.end(if checks { "verify" } else { "finish" }, tag)?;
        same((result, [output, rest].concat()), (OK, wanted))?;
        same(self.call("is_wiped", [0, 0], &mut [])?.1, 1)
    }
}

fn samples(seeds: usize) -> impl Iterator<Item = (usize, Sample)> {
    (0..seeds).flat_map(|seed| Scheme::ALL.map(|scheme| (seed, Sample::new(scheme, seed))))
}

#[test]
fn whole_messages_are_right_and_a_forged_one_leaves_no_plaintext() {
    each_suite(|driver| {
        driver.session.host.noise = Noise::new(3, 20);
        for (seed, sample) in samples(8) {
            same(driver.with("select_slot", seed as u32 % 2)?, OK)?;
            same((driver.load(&sample)?, driver.attempt(&sample, Encrypt)?), (OK, OK))?;
            let [mut forged, _] = sample.texts(Decrypt);
            if sample.scheme.has_tag() {
                let (length, place) = (sample.text.len(), 7 * seed % forged.len());
                forged[place] ^= 0x80;
                same(driver.one_shot(&sample, Decrypt, &mut forged)?, BAD_TAG)?;
                same(&forged[..length], &vec![0; length])?;
            }
            same(driver.attempt(&sample, Decrypt)?, OK)?;
        }
        same(driver.refusals, 0)
    });
}

#[test]
fn a_message_may_be_split_at_any_byte() {
    each_suite(|driver| {
        for (seed, sample) in samples(8) {
            same(driver.load(&sample)?, OK)?;
            let steps = [[1, 33], [16, 7], [17, 100], [15, 32]][seed % 4];
            for (direction, step) in Direction::ALL.into_iter().zip(steps) {
                driver.in_parts((&sample, direction), step, |_| Ok(()))?;
            }
        }
        same(driver.refusals, 0)
    });
}

#[test]
fn a_message_may_be_suspended_after_any_call() {
    each_suite(|driver| {
        for (seed, sample) in samples(3) {
            let other = Sample { key: sample.key.clone(), ..Sample::new(sample.scheme, seed + 3) };
            same(driver.load(&sample)?, OK)?;
            driver.in_parts((&sample, Direction::ALL[seed % 2]), [16, 11, 17][seed], |driver| {
                same(
                    (driver.with("suspend", 0)?, driver.result("add_data", &[])?),
                    (OK, NO_MESSAGE),
                )?;
                same(driver.open(1, &other, Encrypt)?, OK)?;
                same((driver.with("resume", 0)?, driver.with("suspend", 1)?), (OK, NO_MESSAGE))
            })?;
        }
        same(driver.refusals, 0)
    });
}

#[test]
fn a_suspended_message_gets_its_own_key_or_an_error() {
    each_suite(|driver| {
        let (sample, other) = (Sample::new(Scheme::Gcm, 0), Sample::new(Scheme::Ccm, 1));
        same(driver.load(&sample)?, OK)?;
        driver.in_parts((&sample, Decrypt), 20, |driver| {
            same((driver.with("suspend", 0)?, driver.with("select_slot", 1)?), (OK, OK))?;
            same((driver.load(&other)?, driver.attempt(&other, Encrypt)?), (OK, OK))?;
            same((driver.with("resume", 0)?, driver.with("suspend", 0)?), (OK, OK))?;
            same((driver.with("zeroize", 0)?, driver.with("resume", 0)?), (OK, NO_KEY))?;
            same((driver.with("select_slot", 0)?, driver.load(&other)?), (OK, OK))?;
            same(driver.with("resume", 0)?, KEY_CHANGED)?;
            same((driver.load(&sample)?, driver.with("resume_rekeyed", 0)?), (OK, OK))
        })
    });
}

#[test]
fn forbidden_lengths_and_misuse_are_named() {
    each_suite(|driver| {
        let of = |scheme| Sample::new(scheme, 0);
        let [gcm, ccm, cmac, xts] = [Scheme::Gcm, Scheme::Ccm, Scheme::Cmac, Scheme::Xts].map(of);
        same(driver.attempt(&gcm, Encrypt)?, NO_KEY)?;
        same(driver.load(&xts)?, OK)?;
        for bad in [
            Sample { nonce: Vec::new(), ..gcm.clone() },
            Sample { tag_bytes: 11, ..gcm.clone() },
            Sample { tag_bytes: 0, ..gcm.clone() },
            Sample { nonce: vec![0; 6], ..ccm.clone() },
            Sample { nonce: vec![0; 14], ..ccm.clone() },
            Sample { tag_bytes: 5, ..ccm.clone() },
            Sample { nonce: vec![0; 12], ..cmac.clone() },
            Sample { tag_bytes: 17, ..cmac.clone() },
            Sample { text: vec![0; 15], ..xts.clone() },
        ] {
            let mut bytes = vec![0; bad.text.len() + bad.tag_bytes];
            same(driver.one_shot(&bad, Encrypt, &mut bytes)?, BAD_LENGTH)?;
            same(driver.open(0, &bad, Decrypt)?, BAD_LENGTH)?;
        }
        for (sample, most) in [(&ccm, 0xffff), (&xts, 1 << 24)] {
            for (length, result) in [(most, OK), (most + 1, BAD_LENGTH)] {
                let long = Sample { text: vec![0; length], ..sample.clone() };
                same(driver.open(0, &long, Encrypt)?, result)?;
            }
        }

        same(
            (driver.open(0, &ccm, Encrypt)?, driver.result("add_data", &[0; 21])?),
            (OK, BAD_LENGTH),
        )?;
        same(driver.result("add_data", &[0; 20])?, NO_MESSAGE)?;
        same((driver.open(0, &ccm, Encrypt)?, driver.add_text(&[0])?.0), (OK, BAD_LENGTH))?;
        same((driver.open(0, &xts, Encrypt)?, driver.add_text(&[0; 32])?.0), (OK, OK))?;
        same(driver.end("finish", &[])?.0, BAD_LENGTH)?;
        same((driver.open(0, &xts, Decrypt)?, driver.end("verify", &[0])?.0), (OK, INVALID))?;
        same((driver.open(0, &cmac, Encrypt)?, driver.add_text(&[0])?.0), (OK, INVALID))?;
        same((driver.open(0, &gcm, Decrypt)?, driver.end("finish", &[0; 16])?.0), (OK, INVALID))?;
        same((driver.open(0, &gcm, Encrypt)?, driver.add_text(&[0])?.0), (OK, OK))?;
        same(driver.result("add_data", &[0])?, INVALID)?;
        same((driver.open(0, &gcm, Decrypt)?, driver.add_text(&[0; 5])?.0), (OK, OK))?;
        same(driver.end("verify", &[1; 16])?, (BAD_TAG, vec![1; 16]))?;
        same((driver.open(0, &gcm, Encrypt)?, driver.with("abort", 0)?), (OK, OK))?;
        same(driver.session.host.read(STATUS)? & STATUS_IDLE, STATUS_IDLE)?;
        same((driver.attempt(&xts, Encrypt)?, driver.refusals), (OK, 0))
    });
}

#[test]
fn xts_takes_two_different_keys_of_one_length() {
    each_suite(|driver| {
        let xts = Sample::new(Scheme::Xts, 0);
        same(driver.result("set_xts_key", &[7; 64])?, EQUAL_KEYS)?;
        same(driver.result("set_xts_key", &pattern(1, 48))?, UNSUPPORTED)?;
        for (lengths, result) in [([16, 16], EQUAL_KEYS), ([16, 32], NO_KEY), ([24, 24], NO_KEY)] {
            for (slot, length) in (0..).zip(lengths) {
                driver.with("select_slot", slot)?;
                same(driver.result("set_key", &vec![7; length])?, OK)?;
            }
            same(driver.attempt(&xts, Decrypt)?, result)?;
        }
        same((driver.load(&xts)?, driver.attempt(&xts, Decrypt)?, driver.refusals), (OK, OK, 0))
    });
}

#[test]
fn a_fault_at_any_access_of_a_decryption_leaves_no_plaintext() {
    each_suite(|driver| {
        let sample = Sample { text: vec![0x55; 17], ..Sample::new(Scheme::Gcm, 3) };
        same((driver.load(&sample)?, driver.attempt(&sample, Decrypt)?), (OK, OK))?;
        let ([sealed, _], accesses) = (sample.texts(Decrypt), driver.accesses);
        let faults = (0..accesses).map(Fault::ErrorAfter);
        for fault in faults.chain((0..accesses).map(Fault::ZeroizeAfter)) {
            same(driver.load(&sample)?, OK)?;
            let mut bytes = sealed.clone();
            driver.fault = fault;
            let result = driver.one_shot(&sample, Decrypt, &mut bytes)?;
            driver.fault = Fault::None;
            same((result, [NO_KEY, TIMEOUT, BUS_ERROR].contains(&result)), (result, true))?;
            same(bytes == sealed || bytes[..17] == [0; 17], true)?;
        }
        same((driver.load(&sample)?, driver.attempt(&sample, Decrypt)?), (OK, OK))
    });
}

#[test]
fn the_self_test_finds_a_tag_check_that_cannot_fail_or_cannot_pass() {
    each_suite(|driver| {
        let (outcome, passed, tag_wrong) = OUTCOME;
        for bit in [passed, tag_wrong] {
            driver.fault = Fault::StuckLow(outcome, bit);
            same(driver.result("self_test", &[])? == OK, false)?;
            same(driver.result("set_key", &[0; 16])?, SELF_TEST)?;
        }
        // On AXI, the schemes are neither tested nor offered without a function for their packets.
        let has_schemes = on_apb(driver.session.core);
        same(driver.init()? != OK, has_schemes)?;
        driver.fault = Fault::None;
        let sample = Sample::new(Scheme::Cmac, 0);
        same((driver.init()?, driver.load(&sample)?), (OK, OK))?;
        same(driver.attempt(&sample, Encrypt)?, if has_schemes { OK } else { UNSUPPORTED })
    });
}

#[test]
fn other_peripherals_have_no_schemes_and_no_slots() {
    each_session(
        |core| core.name == "aes_round_apb" || core.name == "aes_round_axi",
        |session| {
            let mut driver = Driver::whole(session)?;
            let sample = Sample::new(Scheme::Gcm, 0);
            same((driver.result("init_with_transfer", &[])?, driver.load(&sample)?), (OK, OK))?;
            same(driver.attempt(&sample, Encrypt)?, UNSUPPORTED)?;
            for call in ["begin", "select_slot", "set_xts_key", "lock", "restrict_access"] {
                same((call, driver.with(call, 0)?), (call, UNSUPPORTED))?;
            }
            same(driver.refusals, 0)
        },
    );
}

#[test]
fn the_manuals_example_compiles() -> Result<()> {
    let (page, folder) = (assets::text("docs/programming.md")?, Scratch::new()?);
    let is_ours = |part: &&str| part.starts_with("c\n#include \"bluedael_suite.h\"");
    let source = folder.path().join("example.c");
    output::write(&source, &page.split("```").find(is_ours).expect("an example")[2..])?;
    let closed = ["-shared", "-fPIC", "-Wl,--no-undefined", source.to_str().unwrap()];
    compile("example.so", &[&closed[..], &SUITE_SOURCES].concat()).map(drop)
}
