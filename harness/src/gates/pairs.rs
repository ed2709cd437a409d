//! Flops that are said to be partners: by a file, or by their names. Neither is believed unproved.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::ops::Range;
use std::path::Path;

use super::product::Product;
use crate::{Context, Result, refused};

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub verilog: usize,
    /// `None` for the constant 0.
    pub netlist: Option<usize>,
    pub inverted: bool,
}

/// The words of a name, so that `u/state_reg_3_` meets `u.state[3]`.
fn words(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !["", "reg"].contains(word)).collect::<Vec<_>>().join(" ")
}

/// The flops that share a name, where only one flop of the Verilog has it.
pub fn by_name(product: &Product) -> Vec<Pair> {
    let mut owners = HashMap::new();
    for index in product.verilog.clone() {
        for (name, inverted) in &product.flops[index].names {
            let own = Some((index, *inverted));
            let owner = owners.entry(words(name)).or_insert(own);
            *owner = owner.filter(|_| *owner == own);
        }
    }
    let mut pairs = Vec::new();
    for index in product.netlist.clone() {
        let mut found = HashSet::new();
        for (name, inverted) in &product.flops[index].names {
            if let Some(&Some((verilog, own))) = owners.get(&words(name))
                && found.insert(verilog)
            {
                pairs.push(Pair { verilog, netlist: Some(index), inverted: own != *inverted });
            }
        }
    }
    pairs
}

/// The Verilog's registers that have more bits in the netlist, as a one-hot state machine does.
pub fn widened<'a>(product: &Product<'a>) -> Vec<&'a str> {
    let names = |side: Range<usize>| -> HashSet<_> {
        product.flops[side].iter().flat_map(|flop| &flop.names).map(|name| words(&name.0)).collect()
    };
    let (verilog, netlist) = (names(product.verilog.clone()), names(product.netlist.clone()));
    let extra = netlist.difference(&verilog).filter_map(|name| name.rsplit_once(' '));
    let stems: HashSet<_> =
        extra.filter(|(_, bit)| bit.parse::<u32>().is_ok()).map(|(stem, _)| stem).collect();
    product.registers().into_keys().filter(|name| stems.contains(&*words(name))).collect()
}

/// One side's flops by each of their names, which is a register's and perhaps a bit's.
struct Index(HashMap<String, BTreeMap<Option<i64>, (usize, bool)>>);

impl Index {
    fn key(name: &str) -> (String, Option<i64>) {
        let name = name.replace('\\', "").replace('/', ".");
        let bit = name.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
        let bit = bit.and_then(|(stem, bit)| Some((stem.to_owned(), Some(bit.parse().ok()?))));
        bit.unwrap_or((name, None))
    }

    fn new(product: &Product, side: Range<usize>) -> Self {
        let mut index: HashMap<_, BTreeMap<_, _>> = HashMap::new();
        for flop in side {
            for (name, inverted) in &product.flops[flop].names {
                let (stem, bit) = Self::key(name);
                index.entry(stem).or_default().insert(bit, (flop, *inverted));
            }
        }
        Self(index)
    }

    fn find(&self, name: &str, side: &str) -> Result<Vec<(usize, bool)>> {
        let (stem, wanted) = Self::key(name);
        let bits = self.0.get(&stem).into_iter().flatten();
        let found = bits.filter(|(bit, _)| wanted.is_none() || **bit == wanted);
        let found: Vec<_> = found.map(|(_, flop)| *flop).collect();
        match found.is_empty() {
            true => Err(refused!("the {side} has no flop or register called {name}")),
            false => Ok(found),
        }
    }
}

/// Reads lines of `VERILOG NETLIST`, `VERILOG ~NETLIST`, `VERILOG 0` and `VERILOG 1`.
pub fn from_file(product: &Product, path: &Path) -> Result<Vec<Pair>> {
    let bytes = fs::read(path).cannot("read", path)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let verilog = Index::new(product, product.verilog.clone());
    let netlist = Index::new(product, product.netlist.clone());
    let read = |line: &str| -> Result<Vec<Pair>> {
        let line = line.split('#').next().unwrap_or_default();
        let (ours, theirs, inverted) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => return Ok(Vec::new()),
            [ours, "~" | "!", theirs] => (ours, theirs, true),
            [ours, theirs] => {
                (ours, theirs.trim_start_matches(['~', '!']), theirs.starts_with(['~', '!']))
            }
            _ => return Err(refused!("expected a name in the Verilog, then one in the netlist")),
        };
        let own = verilog.find(ours, "Verilog")?;
        let partners: Vec<_> = match theirs {
            "0" | "1" => vec![(None, theirs == "1"); own.len()],
            _ => {
                let found = netlist.find(theirs, "netlist")?;
                found.into_iter().map(|(flop, inverted)| (Some(flop), inverted)).collect()
            }
        };
        if own.len() != partners.len() {
            let (a, b) = (own.len(), partners.len());
            return Err(refused!(
                "{ours} has {a} flops and {theirs} has {b}: pair them bit by bit"
            ));
        }
        let pair = |((verilog, a), (netlist, b)): ((usize, bool), (Option<usize>, bool))| Pair {
            verilog,
            netlist,
            inverted: a ^ b ^ inverted,
        };
        Ok(own.into_iter().zip(partners).map(pair).collect())
    };
    let mut pairs = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let place = format!("{}, line {}", path.display(), index + 1);
        pairs.extend(read(line).map_err(|error| error.within(place))?);
    }
    Ok(pairs)
}
