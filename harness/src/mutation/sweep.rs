//! Asks one job's induction step of many mutants. SymbiYosys builds the job's model once, and the
//! solver keeps what it has learnt from one mutant to the next.

use std::collections::BTreeMap;
use std::fs;

use super::mutants::{SELECT, SELECT_WIDTH};
use crate::output::{self, Scratch};
use crate::prove::{self, Job};
use crate::{Context, Result, assets, failed, process, tools};

/// The properties that fail, for each index with which some do.
pub type Failures = BTreeMap<usize, Vec<String>>;

pub fn script() -> Result<String> {
    assets::text("harness/assets/mutation/sweep.py")
}

/// `job` has its mutants behind a free select.
pub fn run(job: &Job, indices: &[usize]) -> Result<Failures> {
    let induction = job.script.split_once("\nmode prove\ndepth ");
    let induction = induction.and_then(|(head, rest)| Some((head, rest.split_once('\n')?)));
    let (head, (depth, tail)) = induction.ok_or_else(|| failed!("{} is no induction", job.name))?;
    let model =
        Job { script: format!("{head}\nmode prep\nmake_model smt2\n{tail}"), ..job.clone() };

    let scratch = Scratch::new()?;
    let formal = scratch.path().join("formal");
    let script_file = prove::write_alone(&model, scratch.path())?;
    let mut sby = tools::command("sby")?;
    sby.args(["-d", "work"]).arg(script_file);
    process::run(sby.current_dir(&formal), process::minutes(10))?;

    output::write(formal.join("sweep.py"), script()?)?;
    let smtbmc = fs::canonicalize(tools::find("yosys-smtbmc")?).context("cannot find smtbmc")?;
    let mut python = tools::command("python")?;
    python.env("PYTHONPATH", smtbmc.with_file_name("../share/yosys/python3"));
    python.args(["sweep.py", "work/model/design_smt2.smt2", depth, SELECT]);
    python.args([SELECT_WIDTH].iter().chain(indices).map(usize::to_string));
    let limit = process::minutes(10 + indices.len() as u64);
    let answers = process::run(python.current_dir(&formal), limit)?;

    let mut failures = Failures::new();
    // smtbmc's library says so when the solver has taken a minute.
    let answers = answers.lines().filter(|line| !line.starts_with("##"));
    for (index, properties) in answers.filter_map(|line| line.split_once(' ')) {
        let index = index.parse().map_err(|_| failed!("the sweep printed {index:?}"))?;
        failures.insert(index, properties.split(' ').map(str::to_owned).collect());
    }
    Ok(failures)
}
