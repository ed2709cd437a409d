//! What is secret at a core's pins and in its registers, as Verilog expressions for a template.

use std::collections::BTreeMap;

use regex::Regex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::library::{Library, words};
use crate::catalogue::interface::{Secrecy, Way};
use crate::catalogue::{Core, Interface, Role};
use crate::{Context, Result, refused};

/// The first release stated all of [`Secrets`] in this table.
const TABLE: &str = "secrets.toml";
const PUBLIC: &str = "public.toml";

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Secrets {
    /// The module of `formal/secrets` that the expressions name, as the instance `secrets`.
    module: Option<String>,
    /// The inputs that may differ between the copies: always (`true`), or on a condition.
    inputs: toml::Table,
    /// The outputs that need not be equal, likewise.
    outputs: toml::Table,
    /// When a zeroize takes place.
    wipe: Option<String>,
    /// While its condition holds, a register is not wiped yet.
    held: BTreeMap<String, String>,
    /// A mask of the public bits, for each register that has both kinds.
    pub public_bits: BTreeMap<String, String>,
    /// Verilog that the table's conditions use.
    state: Option<String>,
}

fn entry<T: DeserializeOwned>(library: &Library, path: &str, name: &str) -> Result<T> {
    let text = library.texts.get(path).map_or("", String::as_str);
    let mut entries: BTreeMap<String, T> = toml::from_str(text).context(path)?;
    entries.remove(name).ok_or_else(|| refused!("formal/{path} has no entry for {name}"))
}

impl Secrets {
    pub fn of(core: &Core, library: &Library) -> Result<Self> {
        let interface = Interface::of(core)?;
        if library.texts.contains_key(TABLE) {
            return entry(library, TABLE, &interface.name);
        }
        let module = format!("{}_secrets", interface.name);
        let code = library.code_of(&module);
        let named = |suffix: &str| {
            let found = words(code.unwrap_or_default()).filter_map(|word| {
                Some((word.strip_suffix(suffix)?.into(), format!("secrets.{word}")))
            });
            found.collect::<BTreeMap<_, _>>()
        };
        let mut secrets = Self {
            module: code.map(|_| module),
            wipe: match code {
                Some(_) => Some("secrets.wipe".into()),
                None => interface.with_role(Role::Zeroize).map(String::from),
            },
            held: named("_is_held"),
            public_bits: named("_public_bits"),
            ..Self::default()
        };
        for port in &interface.ports {
            let when = match port.secrecy {
                Secrecy::Public => continue,
                Secrecy::Secret => true.into(),
                Secrecy::Conditional => format!("secrets.{}_is_secret", port.name).into(),
            };
            let side = if port.way == Way::In { &mut secrets.inputs } else { &mut secrets.outputs };
            side.insert(port.name.clone(), when);
        }
        Ok(secrets)
    }
}

/// Matches the paths of the registers that hold no secret, in cores of these generators.
pub fn public_pattern(library: &Library, generators: &[&str]) -> Result<Regex> {
    let patterns = generators.iter().map(|generator| entry::<String>(library, PUBLIC, generator));
    Regex::new(&format!(r"\.(?:{})$", patterns.collect::<Result<Vec<_>>>()?.join("|")))
        .context(PUBLIC)
}
