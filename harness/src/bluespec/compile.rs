//! Runs bsc, one package a process.
//!
//! bsc's output depends on what else the same process has compiled. Alone in a process, a package
//! gives bytes that depend on nothing but its sources, so they can be cached by content.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use super::Packages;
use crate::{Result, cache, output, process, tools};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Verilog,
    Bluesim,
}

const FLAGS: &str = "-promote-warnings ALL -steps 100000000 -steps-warn-interval 100000000 \
                     +RTS -K256M -RTS";

impl Target {
    fn flags(self) -> &'static str {
        match self {
            Self::Verilog => {
                "-verilog -remove-dollar -no-show-timestamps -no-show-version \
                 -opt-undetermined-vals -unspecified-to 0"
            }
            Self::Bluesim => "-sim -D BLUESIM",
        }
    }
}

/// Compiles `roots` and their imports. Returns a folder for each package, with its `.bo` file and
/// the `.v` or `.ba` files of its modules; a package comes after those that it imports.
pub fn compile(packages: &Packages, roots: &[&str], target: Target) -> Result<Vec<PathBuf>> {
    static VERSION: LazyLock<Result<String>> = LazyLock::new(|| tools::version("bsc"));
    let version = VERSION.clone()?;
    let order = packages.closure(roots)?;
    let mut folders: BTreeMap<&str, PathBuf> = BTreeMap::new();
    for &name in &order {
        let needed = packages.closure(&[name])?;
        let mut inputs = vec![version.as_str(), FLAGS, target.flags()];
        for package in &needed {
            inputs.push(&packages.get(package)?.text);
        }
        let folder =
            cache::sealed_entry(&format!("bsc/{name}-{}", cache::key(inputs)), |folder| {
                // Siblings by relative path, because bsc gives a meaning to ':' and '%' in a path.
                let siblings =
                    needed.iter().filter_map(|package| folders.get(package)?.file_name());
                let search: String =
                    siblings.map(|name| format!("../{}:", name.display())).collect();
                let file = format!("{name}.bsv");
                output::write(folder.join(&file), &packages.get(name)?.text)?;
                let mut bsc = tools::command("bsc")?;
                bsc.args(FLAGS.split_whitespace()).args(target.flags().split_whitespace());
                bsc.env_remove("BSC_OPTIONS").args(["-p", &format!("{search}+"), &file]);
                process::run(bsc.current_dir(folder), process::minutes(30)).map(drop)
            })?;
        folders.insert(name, folder);
    }
    Ok(order.iter().map(|name| folders[name].clone()).collect())
}
