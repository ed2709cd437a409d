use std::fs;

use serde_json::json;

use crate::bluespec::{Folder, Packages, source};
use crate::{Context, Result, output, parallel, progress, refused, tools};

/// Regenerate bsv/cores/ from the catalogue, and rtl/ from bsv/, in a checkout (needs bsc)
///
/// `make rtl` runs this on the checkout; $BLUEDAEL_ROOT names it otherwise.
#[derive(clap::Args)]
pub struct Args {
    /// Cores, bridges, or `units` for the library of units; all if none is given
    cores: Vec<String>,
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let root = crate::assets::root().ok_or_else(|| {
        refused!("set BLUEDAEL_ROOT to the checkout to rebuild, or run `make rtl`")
    })?;
    let designs = match args.cores.as_slice() {
        [] => Folder::all()?,
        names => names.iter().map(|name| Folder::find(name)).collect::<Result<_>>()?,
    };
    tools::find("bsc")?;
    for (path, text) in source::of_catalogue()? {
        if !fs::read_to_string(root.join(&path)).is_ok_and(|committed| committed == text) {
            output::write(root.join(path), text)?;
        }
    }
    let packages = Packages::of_project()?;
    let bar = progress::bar("compiling", designs.len() as u64);
    let generated = parallel::try_map(parallel::default_jobs(), &designs, |design| {
        design.generate(&packages).inspect(|_| bar.inc(1))
    })?;
    bar.finish_and_clear();

    let mut changed = Vec::new();
    for (design, files) in designs.iter().zip(generated) {
        let before = design.committed()?;
        if before == files {
            continue;
        }
        let folder = root.join("rtl").join(design.name);
        for (name, text) in &files {
            output::write(folder.join(name), text)?;
        }
        for name in before.keys().filter(|name| !files.contains_key(*name)) {
            fs::remove_file(folder.join(name)).cannot("remove", folder.join(name))?;
        }
        changed.push(design.name);
    }
    match (json, changed.as_slice()) {
        (true, _) => output::json(&json!({ "changed": changed })),
        (false, []) => output::line("rtl/ is current"),
        (false, _) => output::line(format!("rewrote {}", changed.join(", "))),
    }
}
