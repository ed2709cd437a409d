//! A core's capabilities, as an ACVP client registers them to be sent vector sets.

use minijinja::{Environment, context};
use serde_json::Value;

use crate::catalogue::Core;
use crate::drivers::iv_bytes;

const TEMPLATE: &str = include_str!("../../assets/delivery/acvp-registration.json");

/// What the core does in hardware, registered for a certificate and not as a sample.
pub fn registration(core: &Core) -> Value {
    let text = Environment::new().render_str(
        TEMPLATE,
        context! { core, schemes => core.schemes(), iv_bytes => iv_bytes(core) },
    );
    serde_json::from_str(&text.expect("the template is sound")).expect("the template gives JSON")
}
