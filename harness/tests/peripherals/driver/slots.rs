//! The driver's key slots and locks, and what a later boot stage makes of them.

use bluedael::Direction::{Decrypt, Encrypt};
use bluedael::refmodel::Scheme;

use super::schemes::Sample;
use super::*;

// Bits of LOCK and of ACCESS.
const LOCK_KEY: u32 = 1;
const LOCK_ENCRYPT: u32 = 4;
const LOCK_MODES: u32 = 0x3ff00;
const PRIVILEGED: u32 = 2;
const NO_SIDELOAD: u32 = 4;

/// Sideloads a key into the selected slot, and keeps it to one scheme.
fn provision(driver: &mut Driver, sample: &Sample) -> Result<()> {
    driver.session.offer_key(&sample.key)?;
    same(driver.result("sideload_key", &[])?, OK)?;
    same(driver.with("lock_all_but", sample.scheme as u32 + 1)?, OK)
}

#[test]
fn each_lock_is_named_and_costs_no_key() {
    each_suite(|driver| {
        let gcm = Sample::new(Scheme::Gcm, 0);
        provision(driver, &gcm)?;
        same(driver.call("get_locks", [0, 0], &mut [])?, (OK, 0x3df03))?;
        same((driver.load(&gcm)?, driver.start(&Job::cbc(Encrypt))?), (LOCKED, LOCKED))?;
        for scheme in [Scheme::Gmac, Scheme::Ccm, Scheme::Cmac] {
            same(driver.attempt(&Sample::new(scheme, 0), Encrypt)?, LOCKED)?;
        }
        driver.in_parts((&gcm, Encrypt), 16, |driver| same(driver.with("suspend", 0)?, LOCKED))?;

        same((driver.with("select_slot", 2)?, driver.with("select_slot", 1)?), (INVALID, OK))?;
        let xts = Sample::new(Scheme::Xts, 0);
        same((driver.result("sideload_key", &[])?, driver.load(&xts)?), (LOCKED, LOCKED))?;
        same(driver.start(&Job::cbc(Encrypt))?, NO_KEY)?;
        same(driver.with("lock_mode", Mode::Ctr as u32)?, OK)?;
        driver.begin(&Job::cbc(Encrypt))?;
        same(driver.start(&Job { mode: Mode::Ctr, ..Job::cbc(Encrypt) })?, LOCKED)?;
        same(driver.attempt(&xts, Encrypt)?, LOCKED)?;

        same((driver.with("select_slot", 0)?, driver.with("lock", LOCK_ENCRYPT)?), (OK, OK))?;
        same((driver.attempt(&gcm, Encrypt)?, driver.attempt(&gcm, Decrypt)?), (LOCKED, OK))?;
        same((driver.with("lock", 0x10)?, driver.refusals), (INVALID, 0))
    });
}

#[test]
fn a_later_stage_keeps_a_locked_key_and_never_uses_the_self_tests() {
    each_suite(|driver| {
        let (gcm, job) = (Sample::new(Scheme::Gcm, 1), Job::cbc(Decrypt));
        provision(driver, &gcm)?;
        same(driver.open(0, &gcm, Encrypt)?, OK)?;
        {
            // This one knows nothing of slots.
            let mut older = Driver::new(driver.session)?;
            same((older.init()?, older.start(&job)?), (OK, NO_KEY))?;
            older.begin(&job)?;
            older.expect(&job, &pattern(1, 32))?;
            same((older.result("self_test", &[])?, older.refusals), (OK, 0))?;
        }
        same(driver.result("init_with_transfer", &[])?, OK)?;
        same(driver.call("partly_tested", [0, 0], &mut [])?.1, 1)?;
        same((driver.attempt(&gcm, Encrypt)?, driver.with("lock", LOCK_KEY)?), (NO_KEY, OK))?;
        same(driver.call("get_locks", [0, 0], &mut [])?.1, LOCK_KEY | LOCK_MODES)?;

        // With both slots locked, there is nothing that can be tested.
        same(driver.result("init_with_transfer", &[])?, OK)?;
        same((driver.result("self_test", &[])?, driver.attempt(&gcm, Decrypt)?), (LOCKED, OK))?;
        same((driver.result("zeroize", &[])?, driver.attempt(&gcm, Decrypt)?), (OK, NO_KEY))?;
        same((driver.result("sideload_key", &[])?, driver.refusals), (LOCKED, 0))
    });
}

#[test]
fn a_mode_that_one_slot_may_not_run_is_tested_in_the_other() {
    each_suite(|driver| {
        same(driver.with("lock_mode", Mode::Ecb as u32)?, OK)?;
        for partly in [0, 1] {
            same(driver.result("self_test", &[])?, OK)?;
            same(driver.call("partly_tested", [0, 0], &mut [])?.1, partly)?;
            same(driver.session.host.read(STATUS)?, STATUS_IDLE)?;
            same((driver.with("select_slot", 1)?, driver.with("lock_mode", 0)?), (OK, OK))?;
        }
        same(driver.refusals, 0)
    });
}

#[test]
fn a_sideload_that_is_refused_unseen_does_not_leave_the_old_key_in_use() {
    each_suite(|driver| {
        let gcm = Sample::new(Scheme::Gcm, 2);
        driver.session.offer_key(&gcm.key)?;
        same((driver.result("sideload_key", &[])?, driver.attempt(&gcm, Encrypt)?), (OK, OK))?;
        driver.session.set("sideload_valid", false)?;
        driver.fault = Fault::ZeroizeAfter(u32::MAX);
        same(
            (driver.result("sideload_key", &[])?, driver.attempt(&gcm, Encrypt)?),
            (NO_KEY, NO_KEY),
        )
    });
}

#[test]
fn init_recovers_from_a_half_written_key_and_access_can_be_restricted() {
    each_suite(|driver| {
        driver.session.host.write(KEY, 0)?;
        same(driver.result("init_with_transfer", &[])?, OK)?;
        same(driver.with("restrict_access", 8)?, INVALID)?;
        same(driver.with("restrict_access", NO_SIDELOAD)?, OK)?;
        same((driver.result("sideload_key", &[])?, driver.refusals), (LOCKED, 0))?;
        same(driver.with("restrict_access", PRIVILEGED)?, OK)?;
        same(driver.init()?, BUS_ERROR)
    });
}
