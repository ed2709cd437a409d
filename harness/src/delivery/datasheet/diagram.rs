//! Lays out a block diagram: an outline's blocks on their grid, with a core's ports at the sides.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use super::outline::{Link, Plan};
use crate::catalogue::interface::{Port, Way, Width};
use crate::catalogue::{Interface, Role};
use crate::{Result, failed};

/// In pixels, as are all below. Index 0 of a pair is across, and 1 is down.
const WIDTH: usize = 912;
/// The room for the ports' names, on either side of the core's frame.
const MARGIN: usize = 166;
/// Between the frame and the first block.
const INSET: [usize; 2] = [16, 34];
/// Between two blocks.
const GAP: [usize; 2] = [56, 34];
/// From one line of text, or one port, to the next.
const PITCH: usize = 15;
/// The width that a letter is allowed.
const LETTER: usize = 6;
/// From the middle of a track to each of two arrows that go opposite ways in it.
const LANE: usize = 9;

type Point = [usize; 2];
/// Columns and rows of the grid, or pixels.
type Area = [Range<usize>; 2];

#[derive(Serialize)]
pub struct Diagram {
    size: Point,
    frame: Area,
    boxes: Vec<Shape>,
    arrows: Vec<Arrow>,
    pins: Vec<Pin>,
}

#[derive(Serialize)]
struct Shape {
    area: Area,
    title: String,
    lines: Vec<String>,
}

#[derive(Serialize)]
struct Arrow {
    from: Point,
    to: Point,
    label: String,
}

/// A port, or a bundle of them.
#[derive(Clone, Default, Serialize)]
struct Pin {
    label: String,
    /// A bundle may go both ways.
    enters: bool,
    leaves: bool,
    is_wide: bool,
    is_right: bool,
    /// Where its wire meets a block or the frame.
    at: Point,
}

/// The pins on the left and on the right of each block. Those of no block are the frame's.
type Pins<'a> = BTreeMap<(Option<&'a str>, bool), Vec<Pin>>;

impl Diagram {
    pub fn new(plan: &Plan, interface: &Interface) -> Result<Self> {
        let grid = Grid::new(&plan.grid)?;
        let pins = pins(plan, &interface.ports);
        let count = |owner, is_right| pins.get(&(owner, is_right)).map_or(0, Vec::len);

        let (columns, rows) = (grid.0[0].len(), grid.0.len());
        let width = (WIDTH - 2 * (MARGIN + INSET[0]) + GAP[0]) / columns - GAP[0];
        let mut sizes = [vec![width; columns], vec![0; rows]];
        let mut blocks = Vec::new();
        for (name, block) in &plan.blocks {
            let cells = grid.cells(name)?;
            if (!block.left.is_empty() && cells[0].start > 0)
                || (!block.right.is_empty() && cells[0].end < columns)
            {
                return Err(failed!(
                    "the block {name} has ports on a side that is not at the edge"
                ));
            }
            let lines = wrapped(&block.detail, (pixels(&sizes, &cells)[0].len() - 12) / LETTER);
            blocks.push((name.as_str(), block, cells, lines));
        }
        // Blocks of one row set its height, and taller ones then add only what they still lack.
        blocks.sort_by_key(|(_, _, cells, _)| cells[1].len());
        for (name, _, cells, lines) in &blocks {
            let most = (lines.len() + 1).max(count(Some(name), false)).max(count(Some(name), true));
            let lack = (PITCH * (most + 1)).saturating_sub(pixels(&sizes, cells)[1].len());
            cells[1].clone().for_each(|row| sizes[1][row] += lack.div_ceil(cells[1].len()));
        }

        let floor = pixels(&sizes, &[0..columns, 0..rows])[1].end;
        let foot = [MARGIN..WIDTH - MARGIN, floor..floor + PITCH * (count(None, false) + 1)];
        let mut placed = Vec::new();
        for (&(owner, is_right), pins) in &pins {
            let [across, down] = match owner {
                Some(name) => pixels(&sizes, &grid.cells(name)?),
                None => foot.clone(),
            };
            let x = if is_right { across.end } else { across.start };
            let first = middle(&down) - PITCH * (pins.len() - 1) / 2;
            let place = |(index, pin): (usize, &Pin)| Pin {
                at: [x, first + PITCH * index],
                is_right,
                ..pin.clone()
            };
            placed.extend(pins.iter().enumerate().map(place));
        }
        let arrows = plan.links.iter().map(|link| arrow(plan, &grid, &sizes, link));
        let boxes = blocks.into_iter().map(|(_, block, cells, lines)| Shape {
            area: pixels(&sizes, &cells),
            title: block.title.clone(),
            lines,
        });
        Ok(Self {
            size: [WIDTH, foot[1].end + 1],
            frame: [foot[0].clone(), 1..foot[1].end],
            boxes: boxes.collect(),
            arrows: arrows.collect::<Result<_>>()?,
            pins: placed,
        })
    }
}

/// The name in each cell, row by row. A dot is an empty cell.
struct Grid<'a>(Vec<Vec<&'a str>>);

impl<'a> Grid<'a> {
    fn new(rows: &'a [String]) -> Result<Self> {
        let rows: Vec<Vec<_>> = rows.iter().map(|row| row.split_whitespace().collect()).collect();
        let columns = rows.first().map_or(0, Vec::len);
        if !(1..=4).contains(&columns) || rows.iter().any(|row| row.len() != columns) {
            return Err(failed!("the rows of a diagram must have one length, of 1 to 4 cells"));
        }
        Ok(Self(rows))
    }

    fn cells(&self, name: &str) -> Result<Area> {
        let all = (0..self.0.len()).flat_map(|y| (0..self.0[0].len()).map(move |x| [x, y]));
        let own: Vec<_> = all.filter(|&[x, y]| self.0[y][x] == name).collect();
        let corners = own.first().zip(own.last());
        let area = corners.map(|(first, last)| [0, 1].map(|axis| first[axis]..last[axis] + 1));
        let is_filled = |[across, down]: &Area| {
            across.len() * down.len() == own.len() && own.iter().all(|[x, _]| across.contains(x))
        };
        area.filter(is_filled)
            .ok_or_else(|| failed!("the block {name} is no rectangle of the grid"))
    }
}

/// `sizes` are those of the columns and of the rows.
fn pixels(sizes: &[Vec<usize>; 2], cells: &Area) -> Area {
    [0, 1].map(|axis| {
        let start = |track: usize| {
            [MARGIN, 0][axis]
                + INSET[axis]
                + sizes[axis][..track].iter().sum::<usize>()
                + track * GAP[axis]
        };
        start(cells[axis].start)..start(cells[axis].end) - GAP[axis]
    })
}

fn middle(range: &Range<usize>) -> usize {
    range.start.midpoint(range.end)
}

/// A straight arrow, along a row or a column that both blocks are in and no other block bars.
fn arrow(plan: &Plan, grid: &Grid, sizes: &[Vec<usize>; 2], link: &Link) -> Result<Arrow> {
    let (from, to) = (grid.cells(&link.from)?, grid.cells(&link.to)?);
    let along = usize::from(from[1].end <= to[1].start || to[1].end <= from[1].start);
    let across = 1 - along;
    let point = |on: usize, track: usize| if along == 0 { [on, track] } else { [track, on] };
    let between = from[along].end.min(to[along].end)..from[along].start.max(to[along].start);
    let is_clear = |&track: &usize| {
        to[across].contains(&track)
            && between.clone().map(|on| point(on, track)).all(|[x, y]| grid.0[y][x] == ".")
    };
    let track = from[across].clone().find(is_clear);
    let track =
        track.ok_or_else(|| failed!("no straight line leads from {} to {}", link.from, link.to))?;
    let mut lane = middle(&pixels(sizes, &point(0, track).map(|cell| cell..cell + 1))[across]);

    let (from, to) = (pixels(sizes, &from)[along].clone(), pixels(sizes, &to)[along].clone());
    let is_forward = from.start < to.start;
    if plan.links.iter().any(|other| (&other.from, &other.to) == (&link.to, &link.from)) {
        lane = if is_forward { lane - LANE } else { lane + LANE };
    }
    let (start, end) = if is_forward { (from.end, to.start) } else { (from.start, to.end) };
    Ok(Arrow { from: point(start, lane), to: point(end, lane), label: link.label.clone() })
}

/// Each port goes to the block that has the longest prefix of its name.
fn pins<'a>(plan: &'a Plan, ports: &[Port]) -> Pins<'a> {
    let mut prefixes = Vec::new();
    for (name, block) in &plan.blocks {
        for (side, is_right) in [(&block.left, false), (&block.right, true)] {
            prefixes.extend(side.iter().map(|prefix| (prefix, (Some(name.as_str()), is_right))));
        }
    }
    let mut pins = Pins::new();
    for port in ports {
        let is_global = [Role::Clock, Role::Reset, Role::Zeroize].contains(&port.role);
        let claim = (prefixes.iter())
            .filter(|(prefix, _)| !is_global && port.name.starts_with(prefix.trim_end_matches('*')))
            .max_by_key(|(prefix, _)| prefix.len());
        let (label, is_wide) = match (claim, port.width) {
            (Some((prefix, _)), _) if prefix.ends_with('*') => (prefix.to_string(), true),
            (_, Width::Bits(bits @ 2..)) => (format!("{}[{}:0]", port.name, bits - 1), true),
            _ => (port.name.clone(), false),
        };
        let side = pins.entry(claim.map_or((None, false), |&(_, side)| side)).or_default();
        let index = side.iter().position(|pin| pin.label == label).unwrap_or_else(|| {
            side.push(Pin { label, is_wide, ..Pin::default() });
            side.len() - 1
        });
        side[index].enters |= port.way == Way::In;
        side[index].leaves |= port.way == Way::Out;
    }
    pins
}

/// SVG does not break lines.
fn wrapped(text: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < letters => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
