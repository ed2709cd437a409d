//! Finds the release that wrote a delivery, by making its fixed files again and comparing them.

use std::collections::BTreeMap;

use super::contents::none_of;
use super::{Manifest, Proof, bridges, evidence, package};
use crate::catalogue::Core;
use crate::prove::{self, Job, Purpose, Task, Verdict};
use crate::release::Edition;
use crate::rtl::Rtl;
use crate::{Result, cache, failed};

pub struct Origin {
    pub edition: Edition,
    /// The proofs that the delivery carries.
    pub proofs: Vec<Task>,
    /// Files that it has and that follow from what was run, so that no release could foresee them.
    pub unforeseen: Vec<String>,
}

/// Fails unless some release wrote the fixed files and the record of proofs of this manifest.
/// Returns the names of those of `jobs` that it does not record, to which it must be held as well.
pub fn check_origin(
    core: &Core,
    rtl: &Rtl,
    jobs: &[Job],
    bench_vectors: &str,
    manifest: &Manifest,
) -> Result<Vec<String>> {
    let origin = Origin::find(core, rtl, bench_vectors, manifest)?;
    let is_newer = |job: &&Job| origin.proofs.iter().all(|task| task.job.name != job.name);
    Ok(jobs.iter().filter(is_newer).map(|job| job.name.clone()).collect())
}

impl Origin {
    pub fn find(core: &Core, rtl: &Rtl, bench_vectors: &str, manifest: &Manifest) -> Result<Self> {
        let (version, commit) = (&manifest.bluedael, manifest.source_commit.as_deref());
        let mut editions = Edition::of_version(version)?;
        let is_named =
            |edition: &Edition| edition.record().is_some_and(|r| Some(&*r.commit) == commit);
        // Today's files may be that release's still, but the record is what was shipped.
        if editions.iter().any(is_named) {
            editions.retain(is_named);
        }
        let mut failures = Vec::new();
        for edition in editions {
            match Self::in_edition(edition, core, rtl, bench_vectors, manifest) {
                Ok(origin) => return Ok(origin),
                Err(error) => failures.push(error.to_string()),
            }
        }
        let nearest = failures.into_iter().min_by_key(|faults| faults.lines().count());
        Err(failed!(
            "{}\nThe delivery was edited, or comes from a later release (bluedael {version:?}, commit {:?})",
            nearest.unwrap_or("this command has no record of the manifest's release".into()),
            commit.unwrap_or("unknown")
        ))
    }

    fn in_edition(
        edition: Edition,
        core: &Core,
        rtl: &Rtl,
        bench_vectors: &str,
        manifest: &Manifest,
    ) -> Result<Self> {
        let core = edition.own(core)?;
        let recorded = &manifest.results.proofs;
        let mut proofs = prove::delivered(edition, core, rtl)?;
        evidence::require_covered(rtl, &proofs)?;
        let of_bridges = bridges::tasks(edition, core, &[Purpose::Proof])?;
        proofs.extend(of_bridges.into_iter().filter(Task::is_scripted_proof));
        // Jobs were added while that release's version stood still. All are run in any case.
        if edition.is_outlined() {
            proofs.retain(|Task { job, .. }| {
                recorded.iter().any(|proof| proof.name == job.name)
                    || manifest.lists(&format!("formal/{}.sby", job.name))
            });
        }

        let mut files = package::rendered(edition, core, rtl, &proofs, bench_vectors)?;
        let (path, text) = package::constraints_of(edition, core, rtl, manifest)?;
        files.insert(path, text.into_bytes());
        let mut hashes: BTreeMap<_, _> =
            files.into_iter().map(|(path, bytes)| (path, cache::sha256(bytes))).collect();
        hashes.extend(package::copy_hashes(edition, core)?);

        let is_foreign = |(path, hash): &(&String, &String)| {
            !manifest.files.get(*path).is_some_and(|listed| listed.eq_ignore_ascii_case(hash))
        };
        let foreign = hashes.iter().filter(is_foreign);
        none_of(
            foreign
                .map(|(path, _)| format!("{path} differs from this command's own copy"))
                .collect(),
        )?;

        let agree = proofs.len() == recorded.len()
            && proofs.iter().all(|task| recorded.iter().any(|proof| describes(proof, task)));
        if !agree || proofs.is_empty() {
            return Err(failed!(
                "the manifest records other proofs than those that {} rests on",
                core.name
            ));
        }
        let unforeseen = manifest.files.keys().filter(|path| !hashes.contains_key(*path));
        Ok(Self { edition, proofs, unforeseen: unforeseen.cloned().collect() })
    }
}

/// Some deliveries also list the properties of a checker whose file a job read for a package.
fn describes(proof: &Proof, task: &Task) -> bool {
    let (job, files) = (&task.job, task.files());
    let is_in_a_source = |property: &String| {
        files.values().any(|text| text.contains(&format!("claim {property} (")))
    };
    (&proof.name, &proof.statement) == (&job.name, &job.statement)
        && proof.status == Verdict::Pass.to_string()
        && job.properties.iter().all(|name| proof.properties.contains(name))
        && proof.properties.iter().all(|name| job.properties.contains(name) || is_in_a_source(name))
}
