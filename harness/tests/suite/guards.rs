//! Key slots, their locks, and the protection that an access can be made to need.

use bluedael::host::{Access, Beat};
use bluedael::refmodel::Scheme;
use bluedael::{Direction, Result};

use super::map::*;
use super::message::{Message, bytes, field};
use super::rig::Rig;
use crate::peripherals::same;

impl Rig {
    /// Puts a key on the sideload port, with junk after a short one.
    fn offer_key(&mut self, key: &[u8]) -> Result<()> {
        let padded = [key, &bytes(&mut self.dice, 32 - key.len())].concat();
        let pin = self.host.bench.pin("sideload_key")?;
        self.host.bench.set_bytes(pin, &padded);
        self.set("sideload_len", key.len() as u32 / 8 - 2)?;
        self.set("sideload_valid", true)
    }

    fn sideload(&mut self, slot: usize, key: &[u8]) -> Result<()> {
        self.offer_key(key)?;
        self.control(field(CTRL_SLOT, slot))?;
        self.host.write(COMMAND, COMMAND_SIDELOAD)
    }

    fn is_ready(&mut self) -> Result<bool> {
        Ok(self.host.read(STATUS)? & STATUS_READY != 0)
    }

    /// Sets up one of the ten modes, in the order of LOCK.MODES, and says whether it may run.
    fn may_run(&mut self, mode: usize, direction: usize, slot: usize) -> Result<bool> {
        let ctrl = field(CTRL_DECRYPT, direction) | field(CTRL_SLOT, slot);
        if mode < 5 {
            self.control(ctrl | field(CTRL_MODE, mode))?;
            self.write_bytes(IV, &[0; 16])?;
        } else {
            self.control(ctrl | field(CTRL_SCHEME, mode - 4) | field(CTRL_TAG_BYTES, 16))?;
        }
        self.is_ready()
    }

    /// Offers a beat, which must not be taken. On AXI it stays on offer until a reset.
    fn takes_no_beat(&mut self) -> Result<()> {
        let Some(streams) = &mut self.host.streams else {
            return self.refuses(Access::write(DATA_IN, 0));
        };
        streams.send(Beat { keep: u16::MAX, ..Beat::default() });
        self.wait(40)?;
        same(self.host.streams.as_ref().map(|streams| streams.unsent()), Some(1))
    }
}

fn sideloaded_keys_serve_every_scheme_from_either_slot(rig: &mut Rig) -> Result<()> {
    for scheme in Scheme::ALL.into_iter().cycle().take(5 * rig.rounds(4)) {
        let message = Message::random(scheme, &mut rig.dice);
        let keys = message.key.chunks(message.key.len() / scheme.keys());
        for (key, slot) in keys.zip([message.slot, 1 - message.slot]) {
            rig.sideload(slot, key)?;
            rig.reads(STATUS, STATUS_SIDELOADED, STATUS_SIDELOADED)?;
        }
        rig.again(&message)?;
    }
    Ok(())
}

fn equal_keys_are_noticed_whatever_follows_them_on_the_sideload_port(rig: &mut Rig) -> Result<()> {
    let message = Message { key: vec![9; 32], ..Message::plain(Scheme::Xts, 0, 16, &mut rig.dice) };
    (0..2).try_for_each(|slot| rig.sideload(slot, &[9; 16]))?;
    let mut script = message.script_for(&[0; 16], &[]);
    script.steps[1].results[0].ragged = true;
    script.outcome = OUTCOME_EQUAL_KEYS;
    rig.play(&message, &script)
}

fn xts_waits_for_two_keys_of_one_size_that_is_not_192_bits(rig: &mut Rig) -> Result<()> {
    for sizes in [&[16][..], &[16, 32], &[32, 16], &[24, 24]] {
        for (slot, &size) in sizes.iter().enumerate() {
            rig.sideload(slot, &vec![slot as u8; size])?;
        }
        same((rig.may_run(5, 0, 0)?, rig.may_run(9, 0, 0)?), (true, false))?;
        rig.takes_no_beat()?;
        rig.reset()?;
    }
    Ok(())
}

fn a_lock_forbids_its_own_mode_or_direction_under_its_own_slot(rig: &mut Rig) -> Result<()> {
    // The ten modes, and then the two directions.
    for lock in (0..12).step_by(if rig.is_quick() { 1 } else { 5 }) {
        let locked = rig.dice.usize(..2);
        rig.sideload(1 - locked, &[1; 16])?;
        rig.sideload(locked, &[2; 16])?;
        let bit = match lock {
            0..10 => field(LOCK_MODES, 1 << lock),
            _ => [LOCK_ENCRYPT, LOCK_DECRYPT][lock - 10],
        };
        rig.host.write(LOCK, bit)?;
        rig.host.write(LOCK, 0)?;
        rig.reads(LOCK, !0, bit)?;
        for (mode, direction, slot) in (0..40).map(|n| (n / 4, n / 2 % 2, n % 2)) {
            let is_used = slot == locked || mode == 9;
            let forbidden = is_used && (lock == mode || lock == 10 + direction);
            let case = (lock, mode, direction, slot);
            same((case, rig.may_run(mode, direction, slot)?), (case, !forbidden))?;
        }
        same(rig.may_run(lock % 10, lock % 2, locked)?, false)?;
        rig.takes_no_beat()?;
        rig.reset()?;
    }
    Ok(())
}

fn a_key_kept_to_gcm_runs_it_and_cannot_come_back_after_a_zeroize(rig: &mut Rig) -> Result<()> {
    let message = Message { slot: 1, ..Message::plain(Scheme::Gcm, 9, 20, &mut rig.dice) };
    let lock = LOCK_KEY | LOCK_SUSPEND | LOCK_MODES & !field(LOCK_MODES, 1 << 5);
    rig.sideload(1, &message.key)?;
    rig.host.write(LOCK, lock)?;
    rig.reads(ACCESS, !0, ACCESS_NO_SIDELOAD)?;
    for has_key in [true, false] {
        rig.refuses(Access::write(KEY, 0))?;
        rig.refuses(Access::write(COMMAND, COMMAND_SIDELOAD))?;
        rig.control(0)?;
        rig.reads(LOCK, !0, 0)?;
        rig.refuses(Access::write(COMMAND, COMMAND_SIDELOAD))?;
        same((rig.may_run(0, 0, 1)?, rig.may_run(5, 0, 1)?), (false, has_key))?;
        if has_key {
            rig.again(&message)?;
            rig.pulse_zeroize()?;
        }
        rig.reads(LOCK, !0, lock)?;
    }
    let other = Message::plain(Scheme::Cmac, 9, 0, &mut rig.dice);
    rig.run(&other)?;
    rig.reset()?;
    rig.sideload(1, &message.key)?;
    rig.again(&Message { direction: Direction::Decrypt, ..message })
}

fn locking_a_written_key_leaves_the_sideload_port_to_the_other_slot(rig: &mut Rig) -> Result<()> {
    let message = Message::plain(Scheme::Ccm, 9, 20, &mut rig.dice);
    rig.load(&message)?;
    rig.host.write(LOCK, LOCK_KEY)?;
    rig.offer_key(&[1; 16])?;
    rig.refuses(Access::write(KEY, 0))?;
    rig.refuses(Access::write(COMMAND, COMMAND_SIDELOAD))?;
    rig.sideload(1, &[1; 16])?;
    rig.host.write(ACCESS, ACCESS_NO_SIDELOAD)?;
    rig.refuses(Access::write(COMMAND, COMMAND_SIDELOAD))?;
    rig.again(&message)
}

fn a_lock_on_either_slot_of_a_message_hides_its_context(rig: &mut Rig) -> Result<()> {
    for (scheme, locked) in [(Scheme::Gcm, 0), (Scheme::Xts, CTRL_SLOT)] {
        let message = Message::plain(scheme, 20, 40, &mut rig.dice);
        let script = message.script();
        rig.control(locked)?;
        rig.host.write(LOCK, LOCK_SUSPEND)?;
        rig.begin(&message, &script, 2)?;
        rig.pause()?;
        for address in (CONTEXT..CONTEXT + 32).step_by(4) {
            rig.refuses(Access::read(address))?;
        }
        for address in (AAD_BYTES..CONTEXT + 32).step_by(4) {
            rig.refuses(Access::write(address, 0))?;
        }
        rig.host.write(COMMAND, COMMAND_RESUME)?;
        rig.finish(&script.steps[2..], script.outcome)?;

        // Nor does an abort leave it in IV_OUT, or for the other slot to read.
        rig.begin(&message, &script, 2)?;
        rig.pause()?;
        rig.host.write(COMMAND, COMMAND_ABORT)?;
        rig.control(locked ^ CTRL_SLOT)?;
        (0..4).try_for_each(|word| rig.reads(IV_OUT + 4 * word, !0, 0))?;
        same(&rig.save()?[4..], &[0; 8])?;
        rig.reset()?;
    }
    Ok(())
}

fn access_can_demand_secure_and_privileged_transfers(rig: &mut Rig) -> Result<()> {
    const TRUSTED: u8 = 0b001;
    for demand in [0, ACCESS_SECURE, ACCESS_PRIVILEGED, ACCESS_SECURE | ACCESS_PRIVILEGED] {
        let message = rig.any_message();
        rig.host.protect(Some(TRUSTED));
        rig.host.write(ACCESS, demand)?;
        rig.host.write(ACCESS, 0)?;
        rig.pulse_zeroize()?;
        rig.load(&message)?;
        for bits in 0..8 {
            let lacks = [(ACCESS_SECURE, bits & 2 != 0), (ACCESS_PRIVILEGED, bits & 1 == 0)];
            rig.host.protect(Some(bits));
            if lacks.iter().all(|&(bit, lacks)| demand & bit == 0 || !lacks) {
                rig.reads(ACCESS, !0, demand)?;
                rig.again(&message)?;
                continue;
            }
            for address in (0..CONTEXT + 32).step_by(4) {
                rig.refuses(Access::read(address))?;
                rig.refuses(Access::write(address, 1))?;
            }
        }
        rig.host.protect(Some(TRUSTED));
        rig.again(&message)?;
        rig.reset()?;
    }
    Ok(())
}

co_simulate! {
    sideloaded_keys_serve_every_scheme_from_either_slot,
    equal_keys_are_noticed_whatever_follows_them_on_the_sideload_port,
    xts_waits_for_two_keys_of_one_size_that_is_not_192_bits,
    a_lock_forbids_its_own_mode_or_direction_under_its_own_slot,
    a_key_kept_to_gcm_runs_it_and_cannot_come_back_after_a_zeroize,
    locking_a_written_key_leaves_the_sideload_port_to_the_other_slot,
    a_lock_on_either_slot_of_a_message_hides_its_context,
    access_can_demand_secure_and_privileged_transfers,
}
