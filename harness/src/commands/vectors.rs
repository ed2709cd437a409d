use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use crate::catalogue::{self, AnyMode, Core};
use crate::paths::{self, Role};
use crate::sim::Backend;
use crate::vectors::{self, Batch, Reading, Report, Sheet, title};
use crate::{Result, Size, failed, output, parallel, progress, refused};

/// Check or answer NIST's CAVP and ACVP files on a simulated core
///
/// A .rsp file is checked. A .req file gets its .rsp, and an ACVP prompt gets its response, in the
/// envelope that it came in. The modes are ECB, CBC, CFB128, OFB and CTR, with Monte Carlo and
/// counter tests, and on the cores that have them GCM, GMAC, CCM, CMAC and XTS, in whole bytes. The
/// report says which were used. A file may have up to 64 MiB.
///
/// A file that needs a mode, direction or key size that the core lacks is refused, except that a
/// one-way core checks the half of a .rsp file that it can, and reports the other as skipped. A
/// core that takes only 96-bit IVs likewise skips and counts the cases with other IVs.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name from `bluedael cores`
    #[arg(long)]
    core: String,

    /// CAVP .rsp or .req files, or ACVP prompts; - is standard input
    #[arg(value_name = "FILE", required_unless_present = "registration")]
    files: Vec<PathBuf>,

    /// Where to write the answers: a file, or for several inputs a folder [default: -, standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Compare with these expected results (ACVP JSON, or a .rsp); give it once for each FILE
    #[arg(long, value_name = "FILE")]
    expected: Vec<PathBuf>,

    /// The mode of a CAVP file whose header and name do not give it
    #[arg(long, ignore_case = true)]
    mode: Option<AnyMode>,

    /// The block size: 128 for AES, or 192 or 256 on a Rijndael core
    #[arg(long, value_name = "BITS", default_value_t = 128, conflicts_with = "registration")]
    block_bits: usize,

    /// Leave out and count the cases and algorithms that the core cannot run, instead of refusing them
    #[arg(long)]
    skip_unsupported: bool,

    /// Write the core's ACVP capability registration instead
    #[arg(long, conflicts_with_all = ["files", "expected"])]
    registration: bool,

    /// Register for a sample session, which shows the expected results but cannot be certified
    #[arg(long, conflicts_with = "files")]
    sample: bool,

    /// The simulator
    #[arg(long, value_enum, default_value_t)]
    sim: Backend,

    /// How many simulations run at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
}

const EXAMPLES: &str = "\
Examples:
  bluedael vectors --core aes_round CBC*.rsp
  bluedael vectors --core aes_round req/*.req -o resp
  bluedael vectors --core aes_round prompt.json -o response.json
  bluedael vectors --core aes_round prompt.json --expected expectedResults.json
  bluedael vectors --core aes_round --registration";

/// What became of one file.
#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    report: Report,
    tests: Vec<Batch>,
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let core = catalogue::find(&args.core)?;
    if args.registration {
        let mut registration = vectors::registration(core);
        registration[1]["isSample"] = args.sample.into();
        return match output_path(&args) {
            Some(path) => output::write(path, format!("{registration:#}\n")),
            None => output::json(&registration),
        };
    }
    let sheets = read_sheets(&args, core)?;
    let destinations = destinations(&args, &sheets)?;
    let jobs = args.jobs.unwrap_or_else(parallel::default_jobs);
    let answers = vectors::simulate(core, &sheets, jobs, &args.sim.into())?;
    let outcome = |(sheet, answers): (&Sheet, _)| Outcome {
        report: sheet.report(core, answers),
        tests: sheet.batches(answers),
    };
    let outcomes: Vec<_> = sheets.iter().zip(&answers).map(outcome).collect();
    let total =
        |count: fn(&Report) -> usize| outcomes.iter().map(|one| count(&one.report)).sum::<usize>();
    let (passed, failed, answered, skipped) =
        (total(|r| r.passed), total(|r| r.failed), total(|r| r.answered), total(|r| r.skipped));
    for ((sheet, answers), path) in sheets.iter().zip(&answers).zip(&destinations) {
        if failed == 0 && sheet.suits(core) {
            output::write(path, sheet.response(answers))?;
        }
    }

    let report = if json {
        format!(
            "{:#}",
            json!({
                "core": core.name, "ok": failed == 0,
                "passed": passed, "failed": failed, "answered": answered, "skipped": skipped, "files": outcomes,
            })
        )
    } else {
        let mut lines: Vec<_> = outcomes.iter().map(describe).collect();
        if outcomes.len() > 1 {
            let tally = tally(passed, failed, answered, skipped);
            lines.push(format!("{} files on {}: {tally}", outcomes.len(), core.name));
        }
        lines.join("\n")
    };
    if destinations.is_empty() && (args.output.is_some() || sheets[0].is_request()) {
        progress::note(report);
        if failed == 0 {
            let response = sheets[0].response(&answers[0]);
            output::line(response.strip_suffix('\n').unwrap_or(&response))?;
        }
    } else {
        output::line(report)?;
    }
    if failed > 0 {
        Err(failed!("{failed} of {} cases failed on {}", passed + failed, core.name))
    } else {
        Ok(())
    }
}

/// Reads every file before any simulation starts, so that bad input is refused at once.
fn read_sheets(args: &Args, core: &Core) -> Result<Vec<Sheet>> {
    if ![0, args.files.len()].contains(&args.expected.len()) {
        return Err(refused!(
            "give --expected once for each of the {} files, in their order",
            args.files.len()
        ));
    }
    let block = super::crypt::block_size(args.block_bits)?;
    let reading = Reading { mode: args.mode, block, core: Some(core) };
    let read = |(index, path): (usize, &PathBuf)| {
        Sheet::read_as(reading, path, args.expected.get(index).map(PathBuf::as_path))
    };
    let sheets = args.files.iter().enumerate().map(read).collect::<Result<Vec<_>>>()?;
    let runs_some = sheets.iter().any(|sheet| sheet.suits(core));
    match sheets.iter().try_for_each(|sheet| sheet.check(core)) {
        Err(error) if !runs_some => Err(error),
        Err(error) if !args.skip_unsupported => {
            Err(refused!("{error} (--skip-unsupported runs the rest)"))
        }
        _ => Ok(sheets),
    }
}

/// What `-o` names, unless that is standard output.
fn output_path(args: &Args) -> Option<&Path> {
    paths::named(&args.output).filter(|path| *path != Role::standard_output().1)
}

/// A path for each sheet's response, or none at all. No input and no other response is overwritten.
fn destinations(args: &Args, sheets: &[Sheet]) -> Result<Vec<PathBuf>> {
    let wants_answers = args.output.is_some() || sheets.iter().any(Sheet::is_request);
    let paths = match output_path(args) {
        None if sheets.len() > 1 && wants_answers => {
            return Err(refused!("the answers to several files need -o FOLDER"));
        }
        None => Vec::new(),
        Some(file)
            if sheets.len() == 1 && !file.is_dir() && !file.to_string_lossy().ends_with('/') =>
        {
            vec![file.to_owned()]
        }
        Some(folder) if folder.is_file() => {
            return Err(refused!(
                "{} is a file; the answers to several files need a folder",
                folder.display()
            ));
        }
        Some(folder) => (args.files.iter().zip(sheets))
            .map(|(path, sheet)| {
                folder
                    .join(paths::source(path).file_name().unwrap_or_default())
                    .with_extension(sheet.response_extension())
            })
            .collect(),
    };
    let mut taken = HashSet::new();
    if let Some(path) = paths.iter().find(|path| !taken.insert(*path)) {
        return Err(refused!(
            "two files would both be answered in {}; answer them one at a time",
            path.display()
        ));
    }
    let inputs =
        args.files.iter().chain(&args.expected).map(|path| Role("an input", paths::source(path)));
    let outputs = paths.iter().map(|path| Role("an answer", path));
    paths::keep_apart(inputs, outputs.chain([Role::standard_output()]))?;
    Ok(paths)
}

fn tally(passed: usize, failed: usize, answered: usize, skipped: usize) -> String {
    let counts =
        [(passed, "passed"), (failed, "FAILED"), (answered, "answered"), (skipped, "skipped")];
    let counts: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"))
        .collect();
    counts.join(", ")
}

fn describe(Outcome { report, tests }: &Outcome) -> String {
    let name = |Batch { mode, kind, block_bits, .. }: &Batch| match block_bits {
        Size::Bits128 => format!("{} {kind}", title(*mode)),
        wide => format!("{} {kind} on {wide}-bit blocks", title(*mode)),
    };
    let tests: Vec<_> = tests.iter().map(name).collect();
    let tests = if tests.is_empty() { String::new() } else { format!(" ({})", tests.join(", ")) };
    let tally = tally(report.passed, report.failed, report.answered, report.skipped);
    let mut lines = vec![format!("{}: {tally}{tests}", report.file)];
    lines.extend(
        report.skipped_because.iter().map(|(reason, count)| format!("skipped {count}: {reason}")),
    );
    lines.extend(report.warnings.iter().map(|warning| format!("warning: {warning}")));
    lines.extend(report.mismatches.iter().cloned());
    if report.failed > report.mismatches.len() {
        lines.push(format!("and {} more", report.failed - report.mismatches.len()));
    }
    lines.join("\n  ")
}
