//! Fills in the Jinja templates of `harness/assets`. Values are escaped in `.html`, `.svg` and `.xml` ones.

use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde::Serialize;

use crate::{Result, assets, failed};

/// `name` is the template's path under `harness/assets`, as are the names of those that it includes.
pub fn render(name: &str, context: impl Serialize) -> Result<String> {
    render_from(assets::text, name, context)
}

/// Likewise, with the project's files as `read_file` gives them.
pub(crate) fn render_from(
    read_file: impl Fn(&str) -> Result<String> + Send + Sync + 'static,
    name: &str,
    context: impl Serialize,
) -> Result<String> {
    let read = move |name: &str| read_file(&format!("harness/assets/{name}"));
    let text = read(name)?;
    let mut templates = Environment::new();
    templates.set_loader(move |name| Ok(read(name).ok()));
    templates.set_keep_trailing_newline(true);
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.set_auto_escape_callback(|name| match name.rsplit('.').next() {
        Some("html" | "svg" | "xml") => AutoEscape::Html,
        _ => AutoEscape::None,
    });
    templates.add_filter("grouped", grouped);
    templates.add_filter("figure", figure);
    templates.add_filter("plain", |number: f64| number.to_string());
    templates
        .render_named_str(name, &text, context)
        .map_err(|error| failed!("a template is broken: {error:#}"))
}

/// With commas between the thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// To three significant digits, or as a whole number if it has more.
pub fn figure(number: f64) -> String {
    let decimals = (2.0 - number.abs().log10().floor()).clamp(0.0, 6.0);
    format!("{number:.*}", decimals as usize)
}
