use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use crate::catalogue::{self, Core};
use crate::sim::Backend;
use crate::vectors::{self, Report, Sheet};
use crate::{Mode, Result, cipher, failed, output, parallel, progress, refused};

/// Check or answer NIST's CAVP and ACVP files on a simulated core
///
/// A .rsp file is checked. A .req file gets its .rsp, and an ACVP prompt gets its response, in the
/// envelope that it came in. The modes are ECB, CBC, CFB128, OFB and CTR, with Monte Carlo and
/// counter tests. A file may have up to 64 MiB.
///
/// A file that needs a mode, direction or key size that the core lacks is refused, except that a
/// one-way core checks the half of a .rsp file that it can, and reports the other as skipped.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A name from `bluedael cores`
    #[arg(long)]
    core: String,

    /// CAVP .rsp or .req files, or ACVP prompts
    #[arg(value_name = "FILE", required_unless_present = "registration")]
    files: Vec<PathBuf>,

    /// Where to write the answers: a file, or for several inputs a folder [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Compare with these expected results (ACVP JSON, or a .rsp); give it once for each FILE
    #[arg(long, value_name = "FILE")]
    expected: Vec<PathBuf>,

    /// The mode of a CAVP file whose header and name do not give it
    #[arg(long, ignore_case = true, value_parser = mode_parser())]
    mode: Option<Mode>,

    /// Leave out and count the cases that the core cannot run, instead of refusing the file
    #[arg(long)]
    skip_unsupported: bool,

    /// Write the core's ACVP capability registration instead
    #[arg(long, conflicts_with_all = ["files", "expected"])]
    registration: bool,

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

fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.map(Mode::name)).try_map(|name| {
        Mode::ALL
            .into_iter()
            .find(|mode| name.eq_ignore_ascii_case(mode.name()))
            .ok_or("no such mode")
    })
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let core = catalogue::find(&args.core)?;
    if args.registration {
        let text = format!("{:#}", vectors::registration(core));
        return args
            .output
            .map_or_else(|| output::line(&text), |path| output::write(path, format!("{text}\n")));
    }
    let sheets = read_sheets(&args, core)?;
    let destinations = destinations(&args, &sheets)?;
    let jobs = args.jobs.unwrap_or_else(parallel::default_jobs);
    let answers = vectors::run(core, &sheets, jobs, || cipher::open(core, &args.sim.into()))?;
    let reports: Vec<_> =
        sheets.iter().zip(&answers).map(|(sheet, answers)| sheet.report(core, answers)).collect();
    let total = |count: fn(&Report) -> usize| reports.iter().map(count).sum::<usize>();
    let (passed, failed, answered, skipped) =
        (total(|r| r.passed), total(|r| r.failed), total(|r| r.answered), total(|r| r.skipped));
    if passed + failed + answered == 0 {
        return sheets[0].check(core);
    }
    for ((sheet, answers), path) in
        sheets.iter().zip(&answers).zip(&destinations).filter(|_| failed == 0)
    {
        output::write(path, sheet.response(answers))?;
    }

    let mut lines: Vec<_> = reports.iter().map(describe).collect();
    if reports.len() > 1 {
        lines.push(format!(
            "{} files on {}: {}",
            reports.len(),
            core.name,
            tally(passed, failed, answered, skipped)
        ));
    }
    if destinations.is_empty() && sheets[0].is_request() {
        progress::note(lines.join("\n"));
        let response = sheets[0].response(&answers[0]);
        output::line(response.strip_suffix('\n').unwrap_or(&response))?;
    } else if json {
        output::json(&json!({
            "core": core.name, "ok": failed == 0,
            "passed": passed, "failed": failed, "answered": answered, "skipped": skipped, "files": reports,
        }))?;
    } else {
        output::line(lines.join("\n"))?;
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
    let read = |(index, path): (usize, &PathBuf)| {
        let sheet = Sheet::read(path, args.expected.get(index).map(PathBuf::as_path), args.mode)?;
        if !args.skip_unsupported {
            sheet
                .check(core)
                .map_err(|error| refused!("{error} (--skip-unsupported runs the rest)"))?;
        }
        Ok(sheet)
    };
    args.files.iter().enumerate().map(read).collect()
}

/// A path for each sheet's response, or none at all. No input and no other response is overwritten.
fn destinations(args: &Args, sheets: &[Sheet]) -> Result<Vec<PathBuf>> {
    let paths = match &args.output {
        None if sheets.len() > 1 && sheets.iter().any(Sheet::is_request) => {
            return Err(refused!(
                "several files with a request among them need -o FOLDER for the answers"
            ));
        }
        None => return Ok(Vec::new()),
        Some(file)
            if sheets.len() == 1 && !file.is_dir() && !file.to_string_lossy().ends_with('/') =>
        {
            vec![file.clone()]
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
                    .join(path.file_name().unwrap_or_default())
                    .with_extension(sheet.response_extension())
            })
            .collect(),
    };
    let resolved = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let inputs: HashSet<_> =
        args.files.iter().chain(&args.expected).map(|path| resolved(path)).collect();
    let mut taken = HashSet::new();
    for path in &paths {
        if inputs.contains(&resolved(path)) {
            return Err(refused!("{} is an input, and would be overwritten", path.display()));
        }
        if !taken.insert(path) {
            return Err(refused!(
                "two files would both be answered in {}; answer them one at a time",
                path.display()
            ));
        }
    }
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

fn describe(report: &Report) -> String {
    let mut lines = vec![format!(
        "{}: {}",
        report.file,
        tally(report.passed, report.failed, report.answered, report.skipped)
    )];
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
