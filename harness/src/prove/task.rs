//! A job together with all that running it takes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::designs::clock_and_reset;
use super::{Job, Purpose, Subject};
use crate::catalogue::Core;
use crate::rtl::Rtl;
use crate::{Result, assets, cache, output};

#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub job: Job,
    pub work: Work,
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    /// Run SymbiYosys, with the text of each of the job's sources.
    Solve { sources: BTreeMap<String, String> },
    /// Check that the Verilog has only what the proofs model. Such a job has no script.
    Admit { top: String, clock: String },
}

/// A hash of some texts that nobody can give to others.
pub fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    cache::sha256(parts.into_iter().map(cache::sha256).collect::<String>())
}

impl Task {
    /// With this command's own sources.
    pub fn of_today(job: &Job) -> Result<Self> {
        let read = |path: &String| Ok((path.clone(), assets::text(&format!("formal/{path}"))?));
        let sources = job.sources.iter().map(read).collect::<Result<_>>()?;
        Ok(Self { job: job.clone(), work: Work::Solve { sources } })
    }

    /// The structural job of a whole core, which every other job of it relies on.
    pub fn structure(core: &Core, rtl: &Rtl) -> Result<Self> {
        let clock = clock_and_reset(core)?.0;
        let files = rtl.files.iter().flat_map(|(name, text)| [name, text]);
        let job = Job {
            name: format!("{}-structure", core.name),
            statement: format!(
                "the Verilog of {} has one clock, one driver a net, and nothing else that the proofs do not model",
                core.name
            ),
            subject: if core.is_engine() { Subject::Engine } else { Subject::Peripheral },
            purpose: Purpose::Proof,
            properties: vec!["structure".into()],
            script: String::new(),
            sources: Vec::new(),
            rtl: rtl.files.clone(),
            fingerprint: digest(files.chain([&rtl.top, &clock])),
        };
        Ok(Self { job, work: Work::Admit { top: rtl.top.clone(), clock } })
    }

    pub fn is_structure(&self) -> bool {
        matches!(self.work, Work::Admit { .. })
    }

    /// Whether it is a proof that SymbiYosys runs, and so one that a delivery carries.
    pub fn is_scripted_proof(&self) -> bool {
        !self.is_structure() && self.job.purpose == Purpose::Proof
    }

    /// Its `.sby` file and its formal sources, by their paths in `formal/`.
    pub fn files(&self) -> BTreeMap<String, String> {
        let Work::Solve { sources } = &self.work else { return BTreeMap::new() };
        let mut files = sources.clone();
        files.insert(format!("{}.sby", self.job.name), self.job.script.clone());
        files
    }

    /// Writes all that it reads into `folder/formal` and `folder/rtl`. Returns its `.sby` file.
    pub fn write_alone(&self, folder: &Path) -> Result<PathBuf> {
        for (inner, files) in [("rtl", &self.job.rtl), ("formal", &self.files())] {
            for (name, text) in files {
                output::write(folder.join(inner).join(name), text)?;
            }
        }
        Ok(folder.join(format!("formal/{}.sby", self.job.name)))
    }
}
