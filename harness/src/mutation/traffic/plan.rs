//! A random message for a suite peripheral, in any of its ten modes and not always well-formed.

use super::Dice;
use crate::drivers::host::Beat;
use crate::drivers::host::registers::{self, map};
use crate::refmodel::{Envelope, Scheme};
use crate::{Direction, Mode, Size};

pub struct Plan {
    pub ctrl: u32,
    /// What each slot must hold. An empty key is not needed.
    pub keys: [Vec<u8>; 2],
    /// For the IV register.
    pub iv: Vec<u8>,
    /// Registers of lengths, each with its value.
    pub declared: Vec<(u8, u32)>,
    pub beats: Vec<Beat>,
}

impl Dice {
    fn bytes(&mut self, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.0.fill(&mut bytes);
        bytes
    }

    /// Up to a few blocks, and often whole ones.
    fn length(&mut self) -> usize {
        let any = self.0.usize(..70);
        self.pick(&[any, any, any % 17, any / 16 * 16])
    }

    /// The beats of a segment, with junk in the lanes that do not count.
    fn segment(&mut self, bytes: &[u8]) -> Vec<Beat> {
        let mut beats: Vec<_> = Beat::packet(bytes).collect();
        if bytes.is_empty() || bytes.len().is_multiple_of(16) && self.one_in(12) {
            beats.iter_mut().for_each(|beat| beat.last = false);
            beats.push(Beat { last: true, ..Beat::default() });
        }
        for beat in &mut beats {
            beat.data |= self.0.u128(..).unbounded_shl(8 * beat.keep.count_ones());
        }
        beats
    }
}

impl Plan {
    /// It often keeps the keys that the slots have `held`.
    pub fn random(held: &[Vec<u8>; 2], dice: &mut Dice) -> Self {
        let (slot, direction) = (dice.pick(&[0, 1]), dice.pick(&Direction::ALL));
        let scheme = (!dice.one_in(4)).then(|| dice.pick(&Scheme::ALL));
        let allows = |size: &Size| scheme.is_none_or(|scheme| scheme.allows_key(*size));
        let kept =
            Size::from_bytes(held[slot].len()).filter(|size| allows(size) && !dice.one_in(3));
        let sizes: Vec<_> = Size::ALL.into_iter().filter(allows).collect();
        let size = kept.unwrap_or_else(|| dice.pick(&sizes));
        let mut keys = held.clone();
        if kept.is_none() {
            keys[slot] = dice.bytes(size.bytes());
        }
        if scheme == Some(Scheme::Xts) && (keys[0].len() != keys[1].len() || dice.one_in(2)) {
            // The other key is equal, or one bit from it.
            keys[1 - slot] = keys[slot].clone();
            keys[1 - slot][dice.0.usize(..size.bytes())] ^=
                dice.pick(&[0, 0, 1, 2, 4, 8, 16, 32, 64, 128]);
        }
        let ctrl = (slot as u32 * map::CTRL_SLOT)
            | dice.roll() as u32 & (map::CTRL_SWAP | map::CTRL_CHAIN);
        let mut plan = Self { ctrl, keys, iv: Vec::new(), declared: Vec::new(), beats: Vec::new() };
        match scheme {
            Some(scheme) => plan.seal(scheme, direction, size, slot, dice),
            None => plan.chain(direction, size, dice),
        }
        if dice.one_in(5) {
            plan.spoil(dice);
        }
        plan
    }

    fn chain(&mut self, direction: Direction, size: Size, dice: &mut Dice) {
        let (mode, length) = (dice.pick(&Mode::ALL), dice.length());
        self.ctrl |= registers::ctrl(mode, direction, size);
        // A counter that ends in ones is about to carry.
        let iv = dice.0.u128(..) | u128::MAX.unbounded_shr(dice.0.u32(..192)) & !1;
        self.iv = iv.to_be_bytes()[..if dice.one_in(10) { 0 } else { 16 }].to_vec();
        let text = dice.bytes(if mode.is_stream() { length } else { length.next_multiple_of(16) });
        self.beats = dice.segment(&text);
    }

    fn seal(
        &mut self,
        scheme: Scheme,
        direction: Direction,
        size: Size,
        slot: usize,
        dice: &mut Dice,
    ) {
        let (iv, aad, text) = (dice.length().max(1), dice.length(), dice.length());
        let nonce = match scheme {
            Scheme::Gcm | Scheme::Gmac => dice.pick(&[12, iv]),
            _ => dice.0.u64(scheme.nonce_bytes()) as usize,
        };
        let nonce = dice.bytes(nonce);
        let aad = dice.bytes(if scheme.has_tag() { aad } else { 0 });
        let least = *scheme.text_bytes(0).start() as usize;
        let mut text = dice.bytes(if scheme.has_text() { least + text } else { 0 });
        let tags: Vec<_> = (0..=16).filter(|&bytes| scheme.allows_tag(bytes)).collect();
        let tag_bytes = dice.pick(&tags);
        let mut tag = dice.bytes(tag_bytes);
        if direction == Direction::Decrypt && scheme.has_tag() {
            let envelope = Envelope { scheme, key: &self.keys[slot], nonce: &nonce, aad: &aad };
            envelope.seal(&mut text, &mut tag).expect("the scheme allows these lengths");
            tag[dice.0.usize(..tag_bytes)] ^= u8::from(dice.one_in(2)) << dice.0.u32(..8);
        }
        self.ctrl |= registers::suite_ctrl(scheme, direction, size, tag_bytes);
        if matches!(scheme, Scheme::Ccm | Scheme::Xts) {
            self.declared =
                vec![(map::AAD_BYTES, aad.len() as u32), (map::TEXT_BYTES, text.len() as u32)];
        }
        let has = [scheme.has_nonce(), scheme.has_tag(), scheme.has_text(), scheme.has_tag()];
        for (part, _) in [nonce, aad, text, tag].iter().zip(has).filter(|(_, has)| *has) {
            self.beats.extend(dice.segment(part));
        }
    }

    /// Changes a declared length, or the shape of a beat.
    fn spoil(&mut self, dice: &mut Dice) {
        if !self.declared.is_empty() && dice.one_in(2) {
            let (_, bytes) = &mut self.declared[dice.pick(&[0, 1])];
            let near = [bytes.wrapping_sub(1), *bytes + 1, *bytes ^ 1 << dice.0.u32(..32)];
            let limit =
                dice.pick(&[15, 0xff00, 1 << 16, 1 << 24, (1 << 24) + 1]) - dice.pick(&[0, 1]);
            *bytes = if dice.one_in(2) { limit } else { dice.pick(&near) };
            return;
        }
        let index = dice.0.usize(..self.beats.len());
        let beat = self.beats[index];
        let short = ((1u32 << dice.0.u32(..=16)) - 1) as u16;
        let gapped = beat.keep ^ 1 << dice.0.u32(..16);
        match dice.roll() % 4 {
            0 => self.beats.insert(index, Beat { keep: u16::MAX, last: false, ..beat }),
            _ => self.beats[index].keep = dice.pick(&[0, short, short, gapped]),
        }
    }
}
