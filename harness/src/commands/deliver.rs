use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::catalogue::{self, Core};
use crate::delivery::{self, Manifest, Options};
use crate::measure::{self, Flow};
use crate::rtl::Rtl;
use crate::{Context, Result, output, parallel, progress, prove};

/// Prove, simulate and measure a core, and write its IP package with the evidence
///
/// The folder gets the Verilog, a testbench, constraints, a FuseSoC core, the proofs, vectors, a
/// datasheet and a manifest; a peripheral's also gets its driver and register descriptions. If
/// anything fails, nothing is written. Only an empty folder or an earlier delivery is replaced.
#[derive(clap::Args)]
pub struct Args {
    /// A name from `bluedael cores`
    core: String,

    /// Deliver the core's Verilog as it is in this folder, which `rtl` wrote
    #[arg(long, value_name = "DIR")]
    rtl: Option<PathBuf>,

    #[command(flatten)]
    delivering: Delivering,
}

/// Where a delivery goes, and how it is made.
#[derive(clap::Args)]
pub struct Delivering {
    /// The folder to write [default: dist/CORE]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// What the datasheet gives figures for, separated by commas; area is always among them
    #[arg(long, value_enum, value_delimiter = ',', default_values_t = Options::FLOWS)]
    flow: Vec<Flow>,

    /// How many proofs, simulations or mappings run at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let core = catalogue::find(&args.core)?;
    let rtl =
        args.rtl.map_or_else(|| Rtl::shipped(core), |folder| Rtl::from_folder(core, &folder))?;
    args.delivering
        .run(core, json, |folder, options| delivery::deliver(core, &rtl, folder, options))
}

impl Delivering {
    /// Has `deliver` write the core's folder, and reports on it.
    pub fn run(
        self,
        core: &Core,
        json: bool,
        deliver: impl FnOnce(&Path, &Options) -> Result<Manifest>,
    ) -> Result<()> {
        let folder = self.output.unwrap_or_else(|| Path::new("dist").join(&core.name));
        let prove = prove::Options {
            jobs: self.jobs.unwrap_or_else(parallel::default_jobs),
            ..Default::default()
        };
        let start = Instant::now();
        let manifest = deliver(&folder, &Options { flows: self.flow, prove })?;
        progress::note(format_args!("delivered in {} s", start.elapsed().as_secs()));
        if !json {
            return output::line(summary(&manifest, &folder));
        }
        let path = folder.join(delivery::MANIFEST);
        output::line(fs::read_to_string(&path).cannot("read", &path)?.trim_end())
    }
}

fn summary(Manifest { results, files, .. }: &Manifest, folder: &Path) -> String {
    let cases: usize = results.vectors.iter().map(|report| report.passed).sum();
    format!(
        "{}\n\nPassed: {} proofs with their witnesses, {cases} vectors, the proof of each standard-cell netlist, and the testbench.\n\
         Wrote {} files to {}. Start with {}",
        measure::describe(&results.figures, false),
        results.proofs.len(),
        files.len() + 1,
        folder.display(),
        folder.join("datasheet.html").display()
    )
}
