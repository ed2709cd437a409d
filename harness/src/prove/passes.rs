//! The passes that `prove` remembers, in the cache folder. `deliver` and `check` use none.

use std::path::PathBuf;
use std::{env, fs};

use super::task::digest;
use super::{Options, Solver, Task};
use crate::{Context, Result, cache, output, tools};

pub(crate) struct Passes {
    folder: PathBuf,
    /// Stands for the tools, and for this command, which judges what they say.
    tools: String,
    reuse: bool,
}

impl Passes {
    /// Without `reuse`, passes are only added.
    pub fn open(solver: Solver, reuse: bool) -> Result<Self> {
        let own = env::current_exe().and_then(fs::metadata).context("cannot find this command")?;
        let mut parts = vec![format!("{} {:?}", own.len(), own.modified().ok())];
        for tool in ["yosys", "sby", solver.command()] {
            parts.extend([tools::find(tool)?.display().to_string(), tools::version(tool)?]);
        }
        Ok(Self { folder: cache::folder()?.join("passes"), tools: digest(parts), reuse })
    }

    /// Named after every byte that the job reads.
    fn path(&self, task: &Task, options: &Options) -> PathBuf {
        let (files, solver) = (task.files(), options.solver.command());
        let read = files.iter().chain(&task.job.rtl).flat_map(|(name, text)| [name, text]);
        self.folder.join(digest(read.map(String::as_str).chain([&self.tools, solver])))
    }

    /// Whether the task has passed, and within the time that it is now given.
    pub fn has(&self, task: &Task, options: &Options) -> bool {
        let seconds = fs::read_to_string(self.path(task, options)).ok();
        let seconds = seconds.and_then(|text| text.parse::<f64>().ok());
        self.reuse && seconds.is_some_and(|seconds| seconds <= options.timeout.as_secs_f64())
    }

    pub fn keep(&self, task: &Task, options: &Options, seconds: f64) -> Result<()> {
        output::write(self.path(task, options), seconds.to_string())
    }
}
