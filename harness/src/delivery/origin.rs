//! Whether a delivery's fixed files and its record of proofs are those that a release wrote.

use super::check::none_of;
use super::{Manifest, Proof, fixed_files};
use crate::catalogue::Core;
use crate::prove::{Job, Verdict};
use crate::rtl::Rtl;
use crate::{Result, assets, cache, failed};

/// Returns the names of the jobs that the manifest does not record. An earlier release had fewer,
/// and its deliveries are held to today's as well.
pub fn check_origin(
    core: &Core,
    rtl: &Rtl,
    jobs: &[Job],
    bench_vectors: &str,
    manifest: &Manifest,
) -> Result<Vec<String>> {
    let proofs = &manifest.results.proofs;
    let is_recorded = |job: &Job| proofs.iter().any(|proof| proof.name == job.name);
    let is_delivered = |job: &Job| manifest.lists(&format!("formal/{}.sby", job.name));
    let (known, newer): (Vec<_>, Vec<_>) =
        jobs.iter().cloned().partition(|job| is_recorded(job) || is_delivered(job));

    let own = fixed_files(core, rtl, &known, bench_vectors)?;
    let foreign =
        own.iter().filter(|(path, bytes)| manifest.files.get(*path) != Some(&cache::sha256(bytes)));
    let origin = format!(
        "bluedael {}, commit {}",
        manifest.bluedael,
        manifest.source_commit.as_deref().unwrap_or("unknown")
    );
    none_of(
        foreign.map(|(path, _)| format!("{path} differs from this command's own copy")).collect(),
    )
    .map_err(|error| {
        failed!("{error}\nThe delivery was edited, or comes from a later release ({origin})")
    })?;

    let agree = known.len() == proofs.len()
        && known.iter().all(|job| proofs.iter().any(|proof| describes(proof, job)));
    if !agree || known.is_empty() {
        return Err(failed!(
            "the manifest records other proofs than those that {} rests on",
            core.name
        ));
    }
    Ok(newer.into_iter().map(|job| job.name).collect())
}

/// The first release also listed the properties of a checker whose file a job read for a package.
fn describes(proof: &Proof, job: &Job) -> bool {
    let is_in_a_source = |property: &String| {
        let mut texts = job.sources.iter().flat_map(|path| assets::text(&format!("formal/{path}")));
        texts.any(|text| text.contains(&format!("claim {property} (")))
    };
    (&proof.name, &proof.statement) == (&job.name, &job.statement)
        && proof.status == Verdict::Pass.to_string()
        && proof.properties.iter().all(|name| job.properties.contains(name) || is_in_a_source(name))
}
