//! The miter of two engines.

use std::collections::BTreeMap;

use minijinja::context;

use super::designs::{Case, run_cycles};
use super::netlist::Netlist;
use super::plan::Planner;
use super::template::joined;
use super::{Job, Purpose, Subject, Task};
use crate::catalogue::Core;
use crate::release::Edition;
use crate::rtl::Rtl;
use crate::{Result, refused};

/// The sizes and directions on which two cores can be compared.
fn comparable(cores: [&Core; 2]) -> Result<Vec<Case>> {
    let [a, b] = cores.map(|core| &core.name);
    if let Some(core) = cores.iter().find(|core| !core.is_engine()) {
        let engine = core.engine.as_deref().unwrap_or("inside it");
        return Err(refused!("{} is a peripheral; compare its engine, {engine}", core.name));
    } else if a == b {
        return Err(refused!("name two different cores"));
    }
    let mut cases = Case::all(cores[0]);
    cases.retain(|case| Case::all(cores[1]).contains(case));
    if cases.is_empty() {
        return Err(refused!("{a} and {b} have no key size, block size and direction in common"));
    }
    Ok(cases)
}

/// A miter for each size and direction that both have, their units and lemmas, and last their
/// structural jobs.
pub(crate) fn miters(engines: [(&Core, &Rtl); 2], purposes: &[Purpose]) -> Result<Vec<Task>> {
    let cases = comparable(engines.map(|(core, _)| core))?;
    let mut sides = Vec::new();
    for (core, rtl) in engines {
        let netlist = Netlist::under(&rtl.top, &rtl.files)?;
        sides.push((core, Planner::new(Edition::Today.into(), core.top(), netlist)?));
    }
    let mut tasks = Vec::new();
    for &purpose in purposes {
        sides.iter_mut().for_each(|(_, planner)| planner.purpose = purpose);
        tasks.extend(jobs(&sides, &cases)?.into_iter().map(|job| sides[0].1.task(job)));
    }
    for (core, rtl) in engines {
        tasks.push(Task::structure(core, rtl)?);
    }
    Ok(tasks)
}

fn jobs(sides: &[(&Core, Planner)], cases: &[Case]) -> Result<Vec<Job>> {
    let ((first, planner), (second, _)) = (&sides[0], &sides[1]);
    let (a, b) = (&first.name, &second.name);
    let cycles = run_cycles(first).max(run_cycles(second));
    let mut jobs = Vec::new();
    for &case in cases {
        let (mut files, mut described) = (BTreeMap::new(), Vec::new());
        for (core, planner) in sides {
            let (module, cut) = planner.engine_cut(core, &core.top())?;
            described.push(planner.side(core, module, &cut, case)?);
            for (name, text) in cut.files {
                if files.insert(name.clone(), text.clone()).is_some_and(|other| other != text) {
                    return Err(refused!("{a} and {b} each have a file {name}: rename one"));
                }
            }
        }
        let Case { key, block, direction } = case;
        let top = context! { sides => described, case => joined(&case.parameters()), key_bits => key, block_bits => block };
        jobs.push(planner.job(
            format!("{a}-equals-{b}-{case}"),
            format!("{a} and {b} {direction} {block}-bit blocks under {key}-bit keys alike"),
            Subject::Equivalence,
            ("", &files),
            planner.render("miter.sv", top)?,
            planner.at_ports(first.depth.max(second.depth), cycles),
        )?);
    }
    for (core, planner) in sides {
        jobs.extend(planner.unit_jobs(&planner.engine_cut(core, &core.top())?.1.boundary)?);
    }
    planner.with_lemmas(jobs)
}
