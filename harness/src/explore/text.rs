//! A search, for people to read.

use super::{AreaUnit, Candidate, Level, Path, Score};
use crate::output;
use crate::template::{figure, grouped};

/// The names of an area's unit, and of an efficiency's.
fn units(score: &Score) -> (&'static str, &'static str) {
    match score.area_unit {
        AreaUnit::Ge => ("GE", "Gbit/s per kGE"),
        AreaUnit::LogicCell => ("logic cells", "Mbit/s per logic cell"),
    }
}

pub fn progress_line(name: &str, score: &Score) -> String {
    let (area, efficiency) = units(score);
    format!(
        "{name}: {} {area} at {} MHz, {:.3} {efficiency}",
        grouped(score.area),
        figure(score.mhz),
        score.efficiency
    )
}

fn row(Candidate { step, removed, chosen, name, levels, score, .. }: &Candidate) -> Vec<String> {
    let mut row = vec![
        format!("{step}{}", if *chosen { " *" } else { "" }),
        removed.map_or("-", Level::name).to_owned(),
        levels.to_string(),
        score.cycles.latency.to_string(),
    ];
    row.extend(match &score.fpga {
        Some(used) => [used.luts, used.flops, used.block_rams].map(grouped).to_vec(),
        None => vec![grouped(score.area)],
    });
    row.extend([figure(score.mhz), figure(score.gbit_s), format!("{:.3}", score.efficiency)]);
    row.push(name.clone());
    row
}

pub fn describe(Path { candidates, winner, complete }: &Path) -> String {
    let areas: &[_] =
        if winner.score.fpga.is_some() { &["LUTS", "FLOPS", "RAMS"] } else { &["GE"] };
    let heading = [
        &["STEP", "REMOVED", "LEVELS", "LATENCY"],
        areas,
        &["MHZ", "GBIT/S", "EFFICIENCY", "CANDIDATE"],
    ];
    let heading = heading.concat().into_iter().map(String::from).collect();
    let rows: Vec<_> = [heading].into_iter().chain(candidates.iter().map(row)).collect();
    let verdict = match complete {
        true => "The winner is",
        false => "The search stopped at --max-candidates. The best so far is",
    };
    format!(
        "{}\n\n* marks the path. {verdict}\n  {}\nTo build, prove and deliver it:\n  {}",
        output::table(&rows),
        progress_line(&winner.name, &winner.score),
        winner.command
    )
}
