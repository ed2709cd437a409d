use serde_json::json;

use crate::{Result, assets, delivery, output, refused};

/// Record a checkout's commit in releases/, so that later releases accept its deliveries
///
/// `make release` runs this on the checkout; $BLUEDAEL_ROOT names it otherwise.
#[derive(clap::Args)]
pub struct Args {}

pub fn run(Args {}: Args, json: bool) -> Result<()> {
    let root = assets::root().ok_or_else(|| {
        refused!("set BLUEDAEL_ROOT to the checkout to record, or run `make release`")
    })?;
    let record = delivery::record_of_today()?;
    let path = record.append(&root)?;
    match json {
        true => output::json(&json!({ "release": record.to_string(), "record": path })),
        false => output::line(format!("Wrote {}. Commit releases/.", path.display())),
    }
}
