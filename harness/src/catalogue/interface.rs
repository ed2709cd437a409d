//! Each kind of interface, from `catalogue/interfaces/*.toml`: its ports, checker and manuals.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Bus, Core, Feature, ReadFile, Recipe};
use crate::{Context, Result, assets, refused};

const FOLDER: &str = "catalogue/interfaces";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Interface {
    /// That of its file.
    #[serde(default)]
    pub name: String,
    /// What a datasheet calls it.
    pub title: String,
    /// Chooses the pin driver. An engine has none.
    #[serde(default)]
    pub bus: Option<Bus>,
    /// The module in `formal/checkers` that holds a core to this interface.
    pub checker: String,
    /// The pages that someone who programs such a core needs.
    #[serde(default)]
    pub manuals: Vec<String>,
    /// Sentences for the datasheet of every such core.
    #[serde(default)]
    pub notes: Vec<String>,
    /// Whether output that is on offer at a zeroize stays until it is taken.
    #[serde(default)]
    pub keeps_offered_output: bool,
    /// Files of `groups/` whose ports it shares with other interfaces. Loading adds them to `ports`,
    /// except where that has one of the same name.
    #[serde(default, skip_serializing)]
    groups: Vec<String>,
    #[serde(default)]
    pub ports: Vec<Port>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Port {
    pub name: String,
    pub way: Way,
    pub role: Role,
    #[serde(default = "one_bit")]
    pub width: Width,
    #[serde(default)]
    pub polarity: Polarity,
    /// It comes from another clock domain, into a synchronizer.
    #[serde(default)]
    pub asynchronous: bool,
    /// Only a core with this feature has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<Feature>,
    pub secrecy: Secrecy,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub carries: Vec<Cargo>,
    pub description: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    In,
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Clock,
    Reset,
    Zeroize,
    Valid,
    Ready,
    /// Of a four-phase handshake, as `Acknowledge` is.
    Request,
    Acknowledge,
    Address,
    Data,
    Control,
    Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Width {
    /// The core's `data_width`.
    Data,
    /// The core's `key_width`.
    Key,
    #[serde(untagged)]
    Bits(usize),
}

fn one_bit() -> Width {
    Width::Bits(1)
}

/// The level at which a port is active.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Polarity {
    #[default]
    High,
    Low,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Secrecy {
    Public,
    Secret,
    /// Secret in the cycles that `formal/secrets/<interface>.sv` says, and public in the others.
    Conditional,
}

/// A part of a message. A mode with two keys sends both as `Key`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cargo {
    Key,
    Iv,
    AssociatedData,
    Text,
    Tag,
}

impl Interface {
    /// Every kind, with all the ports that a core of it may have. The engines' comes first.
    pub fn all() -> Result<&'static [Self]> {
        static ALL: LazyLock<Result<Vec<Interface>>> = LazyLock::new(load);
        ALL.as_deref().map_err(Clone::clone)
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        let found = Self::all()?.iter().find(|interface| interface.name == name);
        found.ok_or_else(|| refused!("there is no {FOLDER}/{name}.toml"))
    }

    /// A core's own: just the ports that it has, each with its width in bits.
    pub fn of(core: &Core) -> Result<Self> {
        Ok(Self::named(Recipe::of(core)?.interface())?.fitted(core, &core.features()?))
    }

    /// As [`Self::of`], from the files of some release.
    pub fn as_read(read_file: ReadFile, core: &Core) -> Result<Self> {
        let path = format!("{FOLDER}/{}.toml", Recipe::of(core)?.interface());
        Ok(Self::read(read_file, &path)?.fitted(core, &core.features()?))
    }

    /// The interface that a file describes, with the ports of its groups.
    pub(super) fn read(read_file: ReadFile, path: &str) -> Result<Self> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Group {
            ports: Vec<Port>,
        }

        let name = Path::new(path).file_stem().unwrap_or_default().display().to_string();
        let mut interface = Self { name, ..parse(read_file, path)? };
        let mut own = std::mem::take(&mut interface.ports);
        for group in std::mem::take(&mut interface.groups) {
            for shared in parse::<Group>(read_file, &format!("{FOLDER}/groups/{group}.toml"))?.ports
            {
                let place = own.iter().position(|port| port.name == shared.name);
                interface.ports.push(place.map_or(shared, |place| own.remove(place)));
            }
        }
        interface.ports.append(&mut own);
        interface.check().map_err(|error| error.within(path))?;
        Ok(interface)
    }

    fn fitted(&self, core: &Core, features: &BTreeSet<Feature>) -> Self {
        let mut ports = Vec::new();
        for port in &self.ports {
            let width = match port.width {
                Width::Data => Width::Bits(core.data_width),
                Width::Key => Width::Bits(core.key_width),
                bits => bits,
            };
            let port = Port { width, ..port.clone() };
            if port.when.is_some_and(|feature| !features.contains(&feature)) {
                continue;
            } else if features.contains(&Feature::TwoShares) && !port.carries.is_empty() {
                ports.extend([0, 1].map(|share| port.share(share)));
            } else {
                ports.push(port);
            }
        }
        Self { ports, ..self.clone() }
    }

    pub fn port(&self, name: &str) -> Option<&Port> {
        self.ports.iter().find(|port| port.name == name)
    }

    /// The name of the first port that has a role.
    pub fn with_role(&self, role: Role) -> Option<&str> {
        self.ports.iter().find(|port| port.role == role).map(|port| port.name.as_str())
    }

    /// Every name that some interface has for a role, each once.
    pub fn names_for(role: Role) -> Result<Vec<&'static str>> {
        let mut names: Vec<_> = Self::all()?.iter().filter_map(|one| one.with_role(role)).collect();
        let mut seen = BTreeSet::new();
        names.retain(|name| seen.insert(*name));
        Ok(names)
    }

    /// The clock or the reset of a module whose core is not known. `has` tells its ports.
    pub fn recognise(role: Role, module: &str, has: impl Fn(&str) -> bool) -> Result<&'static str> {
        let names = Self::names_for(role)?;
        let found = names.iter().copied().find(|name| has(name));
        found.ok_or_else(|| refused!("{module} has none of the ports {}", names.join(", ")))
    }

    /// Refuses what the simulators and the proofs would misread.
    fn check(&self) -> Result<()> {
        for (role, word) in [(Role::Clock, "clock"), (Role::Reset, "reset")] {
            if self.ports.iter().filter(|port| port.role == role).count() != 1 {
                return Err(refused!("an interface has exactly one {word}"));
            }
        }
        for port in &self.ports {
            let fault = if !self.port(&port.name).is_some_and(|first| std::ptr::eq(first, port)) {
                "is listed twice"
            } else if (port.polarity == Polarity::Low) != (port.role == Role::Reset) {
                "has the wrong polarity: the reset, and only the reset, is active low"
            } else if port.secrecy == Secrecy::Public && !port.carries.is_empty() {
                "carries a part of a message, and so cannot be public"
            } else if port.secrecy != Secrecy::Public && port.role != Role::Data {
                "is not data, and so must be public"
            } else {
                continue;
            };
            return Err(refused!("the port {} {fault}", port.name));
        }
        Ok(())
    }
}

impl Port {
    fn share(&self, index: usize) -> Self {
        let Self { name, description, .. } = self;
        Self {
            name: format!("{name}{index}"),
            description: format!("{description}. Share {index}: the value is {name}0 XOR {name}1"),
            ..self.clone()
        }
    }
}

fn parse<T: DeserializeOwned>(read_file: ReadFile, path: &str) -> Result<T> {
    toml::from_str(&read_file(path)?).context(path)
}

fn load() -> Result<Vec<Interface>> {
    let mut interfaces = Vec::new();
    for (path, _) in super::files_in(FOLDER)? {
        interfaces.push(Interface::read(&assets::text, &path)?);
    }
    interfaces.sort_by_key(|interface| interface.bus.is_some());
    Ok(interfaces)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue;
    use crate::rtl::Rtl;

    fn pins(interface: &Interface) -> BTreeSet<(String, bool, usize)> {
        let pin = |port: &Port| match port.width {
            Width::Bits(bits) => (port.name.clone(), port.way == Way::In, bits),
            other => panic!("{} is still {other:?} wide", port.name),
        };
        interface.ports.iter().map(pin).collect()
    }

    #[test]
    fn every_core_has_exactly_the_ports_of_its_interface() -> Result<()> {
        for core in catalogue::all()? {
            let ports = Rtl::shipped(core)?.top_module()?.ports;
            let found = ports.into_iter().map(|port| (port.name, port.is_input, port.width));
            let interface = Interface::of(core)?;
            assert_eq!(pins(&interface), found.collect(), "{}", core.name);
            for (name, has) in core.optional_ports().into_iter().filter(|_| core.is_engine()) {
                assert_eq!(interface.port(name).is_some(), has, "{name} of {}", core.name);
            }
        }
        Ok(())
    }

    #[test]
    fn each_checker_and_manual_exists_and_an_interface_survives_json() -> Result<()> {
        let checkers = assets::list("formal/checkers")?;
        let checkers =
            checkers.iter().map(|path| assets::text(path)).collect::<Result<String>>()?;
        for interface in Interface::all()? {
            assert!(checkers.contains(&format!("module {}", interface.checker)), "{interface:?}");
            interface.manuals.iter().try_for_each(|path| assets::text(path).map(drop))?;
            let json = serde_json::to_string(interface).unwrap();
            assert_eq!(serde_json::from_str::<Interface>(&json).unwrap(), *interface);
        }
        Ok(())
    }

    #[test]
    fn byte_wide_ports_come_in_two_shares() -> Result<()> {
        let core =
            Core { data_width: 8, key_width: 8, ..catalogue::find("aes128_round_enc")?.clone() };
        let features = [Feature::PerBlockKey, Feature::TwoShares].into();
        let fitted = Interface::named("engine")?.fitted(&core, &features);
        let wide = pins(&fitted).into_iter().filter(|(.., bits)| *bits == 8).map(|(name, ..)| name);
        let shares = ["in_data0", "in_data1", "in_key0", "in_key1", "out_data0", "out_data1"];
        assert_eq!(wide.collect::<Vec<_>>(), shares);
        assert!(shares.iter().all(|name| fitted.port(name).unwrap().secrecy == Secrecy::Secret));
        Ok(())
    }

    #[test]
    fn a_port_that_would_be_misread_is_refused() -> Result<()> {
        let refusal = |name: &str, edit: fn(&mut Port)| {
            let mut interface = Interface::named("engine").unwrap().clone();
            edit(interface.ports.iter_mut().find(|port| port.name == name).unwrap());
            interface.check().unwrap_err().to_string()
        };
        assert!(refusal("clk", |port| port.role = Role::Control).contains("one clock"));
        assert!(refusal("rst_n", |port| port.polarity = Polarity::High).contains("polarity"));
        assert!(refusal("in_key", |port| port.secrecy = Secrecy::Public).contains("cannot be"));
        assert!(refusal("in_ready", |port| port.secrecy = Secrecy::Secret).contains("must be"));
        assert!(refusal("in_key", |port| port.name = "in_data".into()).contains("twice"));
        Ok(())
    }
}
