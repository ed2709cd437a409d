//! Messages on AXI4-Stream: their ends, their byte lanes and backpressure.

use bluedael::host::registers::*;
use bluedael::host::{Access, Beat};
use bluedael::{Direction, Mode, Result, Size};

use super::{Job, Session, each_session, on_axi, pattern, same};

impl Session {
    fn receive(&mut self, count: usize) -> Result<Vec<Beat>> {
        (0..count)
            .map(|_| self.host.until("beat", |host| host.streams.as_mut()?.receive()))
            .collect()
    }

    /// Gets rid of a packet that is waiting for a key, and of whatever has come out.
    pub(super) fn drain_stream(&mut self) -> Result<()> {
        if on_axi(self.core) {
            self.wait(40)?;
            if self.streams().unsent() > 0 {
                self.host.write(COMMAND, COMMAND_ZEROIZE)?;
                self.start(&Job::cbc(Direction::Encrypt))?;
                self.receive(1)?;
            }
            while self.streams().receive().is_some() {}
        }
        Ok(())
    }
}

fn packet(message: &[u8]) -> Vec<Beat> {
    Beat::packet(message).collect()
}

#[test]
fn junk_in_masked_lanes_changes_nothing() {
    each_session(on_axi, |session| {
        for job in Job::all(session.core).iter().filter(|job| job.mode.is_stream()) {
            for tail in (1..16).skip(job.key.len() / 8 - 2).step_by(3) {
                let text = pattern(tail as u8, 16 + tail);
                let mut beats = packet(&text);
                beats[1].data |= u128::MAX << (8 * tail);
                session.start(job)?;
                beats.into_iter().for_each(|beat| session.streams().send(beat));
                same(session.receive(2)?, packet(&job.answer(&text)))?;
            }
        }
        Ok(())
    });
}

#[test]
fn a_ragged_message_raises_an_error_and_leaves_the_next_right() {
    each_session(on_axi, |session| {
        for job in Job::all(session.core).iter().filter(|job| !job.mode.is_stream()) {
            let text = pattern(7, 16 + 5);
            session.start(job)?;
            packet(&text).into_iter().for_each(|beat| session.streams().send(beat));
            let whole = Beat { last: false, ..packet(&job.answer(&text[..16]))[0] };
            let flagged = Beat { last: true, ragged: true, ..Beat::default() };
            same(session.receive(2)?, vec![whole, flagged])?;
            same(session.host.read(IRQ_STATUS)?, IRQ_DONE | IRQ_RAGGED)?;
            session.host.write(IRQ_STATUS, IRQ_RAGGED)?;

            session.host.write_bytes(IV, &job.iv)?;
            session.expect(job, &pattern(8, 32))?;
            same(session.host.read(IRQ_STATUS)?, IRQ_DONE)?;
        }
        Ok(())
    });
}

#[test]
fn a_queued_message_waits_for_an_iv_of_its_own() {
    each_session(on_axi, |session| {
        let first = Job::new(Mode::Ctr, Direction::Encrypt, Size::Bits256, 1);
        let (second, text) = (Job { iv: pattern(50, 16), ..first.clone() }, pattern(2, 32));
        session.start(&first)?;
        session.host.write(CTRL, first.ctrl())?;
        [packet(&text), packet(&text)]
            .concat()
            .into_iter()
            .for_each(|beat| session.streams().send(beat));
        same(session.receive(2)?, packet(&first.answer(&text)))?;
        session.wait(100)?;
        same(session.streams().unsent(), 2)?;
        session.host.write_bytes(IV, &second.iv)?;
        same(session.receive(2)?, packet(&second.answer(&text)))
    });
}

#[test]
fn a_full_pipeline_loses_nothing_and_keeps_its_key() {
    each_session(on_axi, |session| {
        for job in Job::all(session.core).iter().filter(|job| job.key.len() == 32) {
            let text = pattern(3, 40 * 16);
            session.start(job)?;
            session.streams().blocked = true;
            packet(&text).into_iter().for_each(|beat| session.streams().send(beat));
            session.wait(150)?;
            session.refuses(Access::write(KEY, 0))?;
            session.streams().blocked = false;
            same(session.receive(40)?, packet(&job.answer(&text)))?;
        }
        Ok(())
    });
}

#[test]
fn zeroize_leaves_the_offered_beat_and_no_other() {
    each_session(on_axi, |session| {
        let (job, text) = (Job::cbc(Direction::Decrypt), pattern(3, 32));
        session.start(&job)?;
        session.streams().blocked = true;
        packet(&text).into_iter().for_each(|beat| session.streams().send(beat));
        session.wait(100)?;
        session.host.write(COMMAND, COMMAND_ZEROIZE)?;
        same(session.host.read(STATUS)?, 0)?;
        session.streams().blocked = false;
        same(session.receive(1)?[0], packet(&job.answer(&text))[0])?;
        session.wait(100)?;
        same((session.streams().receive(), session.host.read(STATUS)?), (None, STATUS_IDLE))?;
        let data = session.host.bench.pin("m_axis_tdata")?;
        same(session.host.bench.get(data), 0)
    });
}
