//! Fills in the templates of `harness/assets/prove`.

use std::collections::BTreeMap;

use minijinja::{Environment, Value, context};

use crate::release::Edition;
use crate::verilog::Module;
use crate::{Context, Result};

pub type Parameters = BTreeMap<String, String>;

pub fn parameters<const N: usize>(values: [(&str, u64); N]) -> Parameters {
    values.into_iter().map(|(name, value)| (name.to_owned(), value.to_string())).collect()
}

/// As a Verilog list of named parameters.
pub fn joined<'a, T: ToString + 'a>(
    parameters: impl IntoIterator<Item = (&'a String, &'a T)>,
) -> String {
    let each =
        parameters.into_iter().map(|(name, value)| format!(".{name}({})", value.to_string()));
    each.collect::<Vec<_>>().join(", ")
}

pub fn describe(module: &Module) -> Value {
    let ports = module
        .ports
        .iter()
        .map(|port| context! { name => port.name, input => port.is_input, width => port.width });
    context! { name => module.name, ports => ports.collect::<Vec<_>>() }
}

pub fn render(edition: Edition, template: &str, values: Value) -> Result<String> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_keep_trailing_newline(true);
    let read = |name: &str| edition.text(&format!("harness/assets/prove/{name}"));
    environment.add_template_owned("verilog.sv", read("verilog.sv")?).context("verilog.sv")?;
    let text = read(template)?;
    environment.render_named_str(template, &text, values).context(template)
}
