use std::path::PathBuf;

use super::running::Running;
use crate::catalogue::{self, Core, links};
use crate::prove::{self, Purpose, Solver};
use crate::release::Edition;
use crate::rtl::Rtl;
use crate::{Result, delivery, progress, refused};

/// Prove two engines equivalent on the sizes and directions that they share
///
/// Both go into one SymbiYosys miter, whatever their latencies, widths and stalls. Each is held to
/// one trace of FIPS-197, and so to the other, with no bound on time. With more than two, each is
/// proved against the next.
#[derive(clap::Args)]
pub struct Args {
    /// Names from `bluedael cores`
    #[arg(num_args = 2.., required_unless_present = "catalogue", conflicts_with = "catalogue", value_name = "CORE")]
    cores: Vec<String>,

    /// Prove pairs that link every engine of the catalogue
    #[arg(long, group = "catalogue")]
    all: bool,

    /// Prove pairs that link one engine of each generator
    #[arg(long, group = "catalogue")]
    generators: bool,

    /// Take a core's Verilog from this folder if it is there, edited or not; may be repeated
    #[arg(long, value_name = "DIR")]
    rtl: Vec<PathBuf>,

    #[command(flatten)]
    running: Running,
}

fn pairs(args: &Args) -> Result<Vec<[&'static Core; 2]>> {
    if args.all {
        return links::all();
    } else if args.generators {
        return links::generators();
    }
    let generated = args.rtl.iter().map(|folder| delivery::generated_core(folder));
    let generated: Vec<_> = generated.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    let find = |name: &String| {
        let own = generated.iter().copied().find(|core| core.name == *name);
        own.map_or_else(|| catalogue::find(name), Ok)
    };
    let cores = args.cores.iter().map(find).collect::<Result<Vec<_>>>()?;
    Ok(cores.windows(2).map(|pair| [pair[0], pair[1]]).collect())
}

/// From the one of `folders` that has it, or else as it is shipped.
fn verilog(core: &Core, folders: &[PathBuf]) -> Result<Rtl> {
    let name = &core.name;
    match Vec::from_iter(folders.iter().filter(|folder| Rtl::is_in(core, folder)))[..] {
        [] => Rtl::shipped(core),
        [a, b, ..] => Err(refused!("both {} and {} hold {name}", a.display(), b.display())),
        [folder] => {
            progress::note(format_args!("{name}: the Verilog in {}", folder.display()));
            let rtl = Rtl::from_folder(core, folder)?;
            match Edition::fitting(core, &rtl.files)?.record() {
                Some(record) => Err(refused!(
                    "{name} has the registers of release {record}, which today's miter cannot name; `prove --rtl` holds it to the same trace"
                )),
                None => Ok(rtl),
            }
        }
    }
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let pairs = pairs(&args)?;
    // Otherwise the shipped Verilog would be proved in its place, unnoticed.
    let is_unused =
        |folder: &&PathBuf| !pairs.iter().flatten().any(|core| Rtl::is_in(core, folder));
    if let Some(folder) = args.rtl.iter().find(is_unused) {
        return Err(refused!("{} holds none of these cores' Verilog", folder.display()));
    }
    let mut planned = Vec::new();
    for [a, b] in pairs {
        let (of_a, of_b) = (verilog(a, &args.rtl)?, verilog(b, &args.rtl)?);
        let tasks = prove::miters([(a, &of_a), (b, &of_b)], &Purpose::BOTH)?;
        planned.extend(tasks.into_iter().map(|task| (format!("{} = {}", a.name, b.name), task)));
    }
    args.running.run(planned, Solver::Bitwuzla, json)
}
