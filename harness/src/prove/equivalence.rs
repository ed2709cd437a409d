//! The miter of two engines.

use std::collections::BTreeMap;

use minijinja::context;

use super::designs::{Case, run_cycles};
use super::plan::Planner;
use super::template::joined;
use super::{Job, Purpose, Subject};
use crate::catalogue::Core;
use crate::rtl::Rtl;
use crate::{Result, refused};

pub fn jobs(cores: [&Core; 2], purpose: Purpose) -> Result<Vec<Job>> {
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

    let rtl = [Rtl::shipped(cores[0])?, Rtl::shipped(cores[1])?];
    let mut sides = Vec::new();
    for (core, rtl) in cores.into_iter().zip(&rtl) {
        sides.push((core, Planner::new(core.top(), &rtl.files, purpose)?));
    }
    let cycles = run_cycles(cores[0]).max(run_cycles(cores[1]));
    let mut jobs = Vec::new();
    for case in cases {
        let (mut files, mut described) = (BTreeMap::new(), Vec::new());
        for (core, planner) in &sides {
            let (module, cut) = planner.engine_cut(core, &core.top())?;
            described.push(planner.side(core, module, &cut, case)?);
            files.extend(cut.files);
        }
        let Case { key, block, direction } = case;
        let top = context! { sides => described, case => joined(&case.parameters()), key_bits => key, block_bits => block };
        jobs.push(sides[0].1.job(
            format!("{a}-equals-{b}-{case}"),
            format!("{a} and {b} {direction} {block}-bit blocks under {key}-bit keys alike"),
            Subject::Equivalence,
            ("", &files),
            sides[0].1.render("miter.sv", top)?,
            sides[0].1.at_ports(cores[0].depth.max(cores[1].depth), cycles),
        )?);
    }
    for (core, planner) in &sides {
        jobs.extend(planner.unit_jobs(&planner.engine_cut(core, &core.top())?.1.boundary)?);
    }
    sides[0].1.with_lemmas(jobs)
}
