//! `explore`: the search on made-up costs, and one small real run.

use bluedael::catalogue::Timing;
use bluedael::explore::{self, AreaUnit, Level, Path, Score};
use bluedael::generate::{Addition, Configuration};
use bluedael::measure::{Figures, Flow};
use bluedael::output::Scratch;
use bluedael::testing::have;
use bluedael::{Result, Size, assets, failed};
use serde_json::{Value, json};

use crate::cli::{assert_error, bluedael, succeed};
use crate::generate::configuration;

fn scored(efficiency: f64) -> Result<Score> {
    let (key_bits, block_bits) = (Size::Bits128, Size::Bits128);
    let cycles = Timing { key_bits, block_bits, blocks: 1, cycles: 1, latency: 1, key_setup: None };
    let (area, area_unit, mhz, gbit_s) = (1000, AreaUnit::Ge, 1.0, efficiency);
    Ok(Score { area, area_unit, mhz, gbit_s, efficiency, cycles, fpga: None })
}

/// At its best with three levels in the S-box and one in MixColumns.
fn made_up(candidate: Configuration) -> Result<Score> {
    let Configuration::Loop(chosen) = candidate else { unreachable!() };
    let faults = [
        (3.0, chosen.round.shift_stage),
        (1.0, chosen.feedback_stage),
        (5.0, chosen.round.addition != Addition::TwoLevels),
        (2.0 * f64::from(chosen.round.sbox_levels.abs_diff(3)), true),
    ];
    scored(50.0 - faults.iter().filter(|(_, has)| *has).map(|(cost, _)| cost).sum::<f64>())
}

fn deepest(line: &str) -> Result<Configuration> {
    explore::deepest(configuration(line)?)
}

fn removed(path: &Path) -> Vec<Level> {
    path.candidates.iter().filter(|one| one.chosen).filter_map(|one| one.removed).collect()
}

#[test]
fn the_start_has_every_register_that_is_possible() -> Result<()> {
    for (line, added) in [
        ("loop --sbox composite", "--shift-stage --addition two-levels --feedback-stage"),
        ("loop --sbox merged-rom", "--feedback-stage"),
        ("loop --ends inside", ""),
        ("unrolled", "--shift-stage --addition two-levels"),
        ("unrolled --directions duplex", "--shift-stage"),
        ("unrolled --directions shared", ""),
    ] {
        assert_eq!(deepest(line)?, configuration(&format!("{line} {added}"))?);
    }
    Ok(())
}

#[test]
fn the_search_takes_the_best_step_until_none_improves() -> Result<()> {
    let path =
        explore::search(deepest("loop --sbox composite --sbox-levels 5")?, None, 3, made_up)?;
    assert_eq!(removed(&path), [Level::Shift, Level::Sbox, Level::Sbox, Level::Feedback]);
    let steps: Vec<_> = path.candidates.iter().map(|one| one.step).collect();
    assert_eq!(steps, [0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5]);
    assert!(path.complete && path.winner.levels == 5 && path.winner.score.efficiency == 50.0);
    let command = "bluedael generate loop --sbox composite --sbox-levels 3 --addition two-levels";
    let text = explore::describe(&path);
    assert!(text.ends_with(command) && text.contains("The winner is"), "{text}");
    assert!(path.candidates.iter().all(|one| text.contains(&one.name)));
    Ok(())
}

#[test]
fn the_search_ends_at_a_tie_at_the_bottom_at_the_limit_or_at_a_failure() -> Result<()> {
    let start = deepest("loop")?;
    let flat = explore::search(start, None, 1, |_| scored(1.0))?;
    assert_eq!((flat.candidates.len(), flat.winner.configuration), (5, start));

    let shallow =
        |candidate: Configuration| scored(1.0 / candidate.core("trial")?.timing[0].latency as f64);
    for (line, bottom) in [("loop", "--sbox-levels 0"), ("unrolled", "--sbox-levels 1")] {
        let path = explore::search(deepest(line)?, None, 1, shallow)?;
        assert_eq!(path.winner.configuration, configuration(&format!("{line} {bottom}"))?);
        assert!(path.complete);
    }

    let cut = explore::search(start, Some(3), 1, made_up)?;
    assert_eq!((cut.candidates.len(), cut.complete, removed(&cut)), (3, false, vec![Level::Shift]));
    assert!(explore::describe(&cut).contains("best so far"));

    let failing = |candidate| if candidate == start { scored(1.0) } else { Err(failed!("no fit")) };
    let error = explore::search(start, None, 1, failing).unwrap_err();
    assert_eq!(error.to_string(), "loop_balanced2_mixadd_feedback: no fit");
    Ok(())
}

#[test]
fn an_fpgas_area_is_the_larger_of_its_luts_and_its_flops() {
    for (luts, flops) in [(1000, 2000), (2000, 500)] {
        let figures: Figures = serde_json::from_value(json!({
            "cycles": [{ "key_bits": 128, "block_bits": 128, "blocks": 4, "cycles": 40, "latency": 40 }],
            "fpga": { "ecp5-routed": { "luts": luts, "flops": flops, "block_rams": 0, "mhz": 125.0, "cells": {} } },
        }))
        .unwrap();
        let score = Score::new(&figures, Flow::Ecp5Routed).unwrap();
        assert_eq!((score.area, score.gbit_s, score.efficiency), (2000, 1.6, 0.8));
    }
}

#[test]
fn a_bad_call_is_refused_with_its_cause() -> Result<()> {
    let folder = Scratch::new()?;
    for (line, cause) in [
        ("cell", "no pipeline to search"),
        ("--flow xc7", "gives no clock rate"),
        ("--flow ecp5-routed --liberty cells.lib", "is for standard cells"),
        ("--max-candidates 0", "invalid value '0'"),
        ("--sbox-levels 3", "takes --sbox-levels 1 to 2"),
        ("loop", "bsc is not on PATH"),
    ] {
        assert_error(bluedael(&folder, &format!("explore {line}")).env("PATH", ""), 2, cause);
    }
    Ok(())
}

/// The single-cycle loop has no level to lose, which makes this the quickest search.
#[test]
fn a_real_search_simulates_and_synthesizes_its_start() -> Result<()> {
    if !have("bsc") || !have("sta") {
        return Ok(());
    }
    let flags = "loop --sbox balanced --sbox-levels 0 --no-backpressure";
    let said = succeed(&Scratch::new()?, &format!("explore {flags} --flow area --json"))?;
    let report: Value = serde_json::from_str(&said).unwrap();
    let winner = &report["winner"];
    assert_eq!((&report["candidates"], &report["complete"]), (&json!([winner]), &json!(true)));
    assert_eq!(winner["command"], format!("bluedael generate {flags}"));
    assert_eq!((&winner["cycles"]["cycles"], &winner["area_unit"]), (&json!(10), &json!("ge")));
    // It is aes128_round_enc without the logic that parks a result.
    let stalling: Value =
        serde_json::from_str(&assets::text("results/aes128_round_enc.json")?).unwrap();
    let share = winner["area"].as_f64().unwrap() / stalling["asic"]["area"]["ge"].as_f64().unwrap();
    assert!((0.8..1.0).contains(&share), "{report:#}");
    Ok(())
}

#[test]
#[ignore = "slow"]
fn a_real_search_picks_the_better_of_two() -> Result<()> {
    if !have("bsc") || !have("sta") {
        return Ok(());
    }
    let line = "explore --ends inside --no-backpressure --flow area --json";
    let report: Value = serde_json::from_str(&succeed(&Scratch::new()?, line)?).unwrap();
    let [deep, shallow] = &report["candidates"].as_array().unwrap()[..] else {
        panic!("{report:#}");
    };
    let number = |candidate: &Value, field: &str| candidate[field].as_f64().unwrap();
    assert_eq!((&deep["cycles"]["cycles"], &shallow["cycles"]["cycles"]), (&json!(33), &json!(22)));
    assert!(number(deep, "area") > number(shallow, "area"), "{report:#}");
    assert!(number(deep, "mhz") > number(shallow, "mhz"), "{report:#}");
    let merit = |candidate| number(candidate, "mhz") * 128.0 / 11.0 / number(candidate, "area");
    let best = if merit(shallow) > merit(deep) { shallow } else { deep };
    assert!((merit(best) - number(best, "efficiency")).abs() < 1e-9);
    assert_eq!((&report["winner"], &report["complete"]), (best, &json!(true)));
    Ok(())
}
