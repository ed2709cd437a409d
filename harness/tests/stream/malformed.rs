//! Each way to be malformed, with the beat that offends stated here and not taken from the reference.

use bluedael::packets::{Beat, Kind};
use bluedael::{Direction, Result, Size};

use super::rig::{Rig, verdicts};

co_simulate! {
    a_malformed_packet_is_zero_from_the_offending_beat_and_spares_the_next,
    only_the_tags_of_the_standard_are_allowed,
    each_byte_of_a_tag_counts,
    an_empty_beat_may_end_its_kind,
}

type Edit = fn(&mut Vec<Beat>);

/// The edits are of a header, two beats of associated data, two of text, and a tag.
const FAULTS: [(&str, usize, Edit); 24] = [
    ("no header", 0, |beats| beats[0] = beats[1]),
    ("text first", 0, |beats| beats[0] = beats[3]),
    ("a tag alone", 0, |beats| *beats = vec![beats[5]]),
    ("a header alone", 0, |beats| *beats = vec![Beat { last: true, ..beats[0] }]),
    ("a header without its direction", 0, |beats| beats[0].keep = 0x0fff),
    ("an empty header", 0, |beats| beats[0].keep = 0),
    ("a gap in the IV", 0, |beats| beats[0].keep = 0xfff7),
    ("a gap after the IV", 0, |beats| beats[0].keep = 0x9fff),
    ("the first reserved bit", 0, |beats| beats[0].data |= 1 << 97),
    ("the last reserved bit", 0, |beats| beats[0].data |= 1 << 127),
    ("two headers", 1, |beats| beats[1] = beats[0]),
    ("a header within the text", 4, |beats| beats[4] = beats[0]),
    ("associated data after text", 4, |beats| beats[4] = beats[1]),
    ("associated data after empty text", 2, |beats| beats[1] = Beat::new(Kind::Text, &[])),
    ("associated data after a short beat", 2, |beats| beats[1].keep = 0x7fff),
    ("associated data after an empty beat", 2, |beats| beats[1].keep = 0),
    ("text after a short beat", 4, |beats| beats[3].keep = 0x0001),
    ("an empty beat after a short one", 4, |beats| (beats[3].keep, beats[4].keep) = (0xff, 0)),
    ("a gap in the associated data", 2, |beats| beats[2].keep = 0xfffe),
    ("a gap in the text", 4, |beats| beats[4].keep = 0x0f0f),
    ("a gap in the tag", 5, |beats| beats[5].keep = 0xff0f),
    ("no tag", 3, |beats| *beats = [&beats[..3], &[Beat { last: true, ..beats[3] }]].concat()),
    ("a tag without tlast", 5, |beats| beats.insert(5, Beat { last: false, ..beats[5] })),
    ("tlast on the associated data", 1, |beats| {
        *beats = vec![beats[0], Beat { last: true, ..beats[1] }];
    }),
];

fn a_malformed_packet_is_zero_from_the_offending_beat_and_spares_the_next(
    rig: &mut Rig,
) -> Result<()> {
    rig.load_key(Size::Bits128)?;
    for (fault, offender, edit) in FAULTS {
        for direction in Direction::ALL {
            let mut beats = rig.packet(direction, [32, 32, 16])?;
            edit(&mut beats);
            rig.link.send(beats.clone());
            rig.send(Direction::Decrypt, [3, 20, 16])?;
            let passages = rig.drain()?;
            assert_eq!(verdicts(&passages), [true, false], "{fault}");
            for (index, (&sent, passage)) in beats.iter().zip(&passages).enumerate() {
                let blank = Beat { data: 0, flagged: sent.last, ..sent };
                let is_blank = index >= offender || sent.keep == 0;
                assert_eq!(passage.result == blank, is_blank, "{fault}, beat {index}");
            }
        }
    }
    Ok(())
}

fn only_the_tags_of_the_standard_are_allowed(rig: &mut Rig) -> Result<()> {
    rig.load_key(Size::Bits192)?;
    for direction in Direction::ALL {
        for lanes in 0..=16 {
            let mut beats = rig.packet(direction, [0, 16, 16])?;
            beats[2].keep = (0xffff_u32 >> (16 - lanes)) as u16;
            rig.link.send(beats);
        }
        let forbidden = (0..=16).map(|lanes| !matches!(lanes, 4 | 8 | 12..));
        assert_eq!(verdicts(&rig.drain()?), Vec::from_iter(forbidden), "{direction}");
    }
    Ok(())
}

fn each_byte_of_a_tag_counts(rig: &mut Rig) -> Result<()> {
    rig.load_key(Size::Bits256)?;
    for lanes in [12, 16] {
        for lane in 0..16 {
            let mut beats = rig.packet(Direction::Decrypt, [0, 0, lanes])?;
            beats[1].data ^= 1 << (8 * lane + lane % 8);
            rig.link.send(beats);
        }
        assert_eq!(verdicts(&rig.drain()?), Vec::from_iter((0..16).map(|lane| lane < lanes)));
    }
    Ok(())
}

fn an_empty_beat_may_end_its_kind(rig: &mut Rig) -> Result<()> {
    rig.load_key(Size::Bits128)?;
    for (aad, text) in [(0, 0), (0, 1), (1, 0), (2, 2)] {
        let mut beats = rig.packet(Direction::Decrypt, [16 * aad, 16 * text, 16])?;
        beats.insert(1 + aad + text, Beat::new(Kind::Text, &[]));
        beats.insert(1 + aad, Beat::new(Kind::AssociatedData, &[]));
        rig.link.send(beats);
    }
    assert_eq!(verdicts(&rig.drain()?), [false; 4]);
    Ok(())
}
