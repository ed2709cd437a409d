//! Lays out a recorded scene as timing diagrams.

use serde::Serialize;

use super::trace::Scene;
use crate::sim::{Layout, Pin};
use crate::verilog::Module;

/// Cycles across one diagram.
const COLUMNS: usize = 24;
/// A longer scene shows its first strip and its last two.
const STRIPS: usize = 3;
/// Hex digits that fit in a cycle's width.
const DIGITS_A_COLUMN: usize = 4;

/// One diagram's worth of cycles.
#[derive(Serialize)]
pub struct Strip {
    /// Each column's cycle, or `None` for cycles left out.
    cycles: Vec<Option<usize>>,
    signals: Vec<Signal>,
}

#[derive(Serialize)]
struct Signal {
    name: String,
    is_input: bool,
    is_bus: bool,
    spans: Vec<Span>,
}

/// Columns over which a signal holds one value.
#[derive(Serialize)]
struct Span {
    start: usize,
    end: usize,
    value: String,
    /// As much of the value as fits.
    label: String,
}

/// The ports that are ever other than zero in the scene, in the module's order. Stretches in which
/// nothing changes are cut short.
pub fn strips(module: &Module, layout: &Layout, scene: &Scene, first_cycle: usize) -> Vec<Strip> {
    let frames = &scene.frames[first_cycle..];
    let is_active =
        |pin: &Pin| frames.iter().any(|frame| frame[pin.words()].iter().any(|&word| word != 0));
    let ports = module
        .ports
        .iter()
        .filter_map(|port| Some((port, layout.find(&port.name).filter(is_active)?)));
    let ports: Vec<_> = ports.filter(|(_, pin)| *pin != layout.reset).collect();
    let is_same = |&a: &usize, &b: &usize| frames[a] == frames[b];

    let cycles: Vec<_> = (0..frames.len()).collect();
    let shorten = |run: &[usize]| match *run {
        [first, _, _, .., last] => vec![(first, true), (first + 1, false), (last, true)],
        _ => run.iter().map(|&cycle| (cycle, true)).collect(),
    };
    let columns: Vec<_> = cycles.chunk_by(is_same).flat_map(shorten).collect();
    // Strips of even length, so that the last is no stub.
    let length = columns.len().div_ceil(columns.len().div_ceil(COLUMNS).max(1));
    let mut strips: Vec<_> = columns.chunks(length.max(1)).collect();
    if strips.len() > STRIPS {
        strips.drain(1..strips.len() + 1 - STRIPS);
    }
    let strip = |columns: &[(usize, bool)]| Strip {
        cycles: columns.iter().map(|&(cycle, shown)| shown.then_some(cycle)).collect(),
        signals: (ports.iter())
            .map(|(port, pin)| Signal {
                name: port.name.clone(),
                is_input: port.is_input,
                is_bus: port.width > 1,
                spans: spans(
                    &columns.iter().map(|&(cycle, _)| pin.hex(&frames[cycle])).collect::<Vec<_>>(),
                ),
            })
            .collect(),
    };
    strips.into_iter().map(strip).collect()
}

fn spans(values: &[String]) -> Vec<Span> {
    let mut start = 0;
    let span = |run: &[String]| {
        let (value, room) = (run[0].clone(), DIGITS_A_COLUMN * run.len());
        let label = match value.len() {
            _ if value.bytes().all(|digit| digit == b'0') => "0".to_owned(),
            digits if digits <= room => value.clone(),
            _ => format!("{}…", &value[..room - 1]),
        };
        start += run.len();
        Span { start: start - run.len(), end: start, value, label }
    };
    values.chunk_by(|a, b| a == b).map(span).collect()
}
