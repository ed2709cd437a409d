//! Makes one module of bsc's Verilog fit to ship: prefixed, and free of macros and pragmas.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// What is replaced, and by what.
const EDITS: &[(&str, &str)] = &[
    // Initial values, which would hide a missing reset, and checks for simulation alone.
    (r"(?s) *// handling of inlined registers\n\n", ""),
    (r"(?s) *// synopsys translate_off\n.*?// synopsys translate_on\n", ""),
    // Macros, through which a user's own definitions could change the design.
    (r"(?s)`ifdef BSV_(?:ASSIGNMENT_DELAY|POSITIVE_RESET)\n.*?`endif\n\n?", ""),
    (r"`BSV_ASSIGNMENT_DELAY\s+", ""),
    (r"`BSV_RESET_VALUE", "1'b0"),
    // Two ways in which simulation, synthesis and proof could read the same text differently.
    (r" // synopsys parallel_case", ""),
    (r"always@\((?:[A-Za-z0-9_]+\s+or\s+)*[A-Za-z0-9_]+\)", "always@*"),
    (r"(?-u:\b)CLK(?-u:\b)", "clk"),
    (r"(?-u:\b)RST_N(?-u:\b)", "rst_n"),
    // A lint waiver around each output that is left open.
    (
        r"(?m)^([ \t]*)(\.[A-Za-z0-9_]+\(\).*)$",
        "$1// verilator lint_off PINCONNECTEMPTY\n$1$2  // a method that is not used here\n$1// verilator lint_on PINCONNECTEMPTY",
    ),
];

const LICENCE: &str = "// SPDX-License-Identifier: Apache-2.0\n";
const WAIVER: &str = "// bsc declares whole structures, of which a module may read only some bits.\n\
                      // verilator lint_off UNUSEDSIGNAL\n";
const END_OF_WAIVER: &str = "// verilator lint_on UNUSEDSIGNAL\n";

/// `mkSubWordFast` and `module_subWordFast` are both `sub_word_fast`.
pub fn snake_case(module: &str) -> String {
    let bare = module.strip_prefix("mk").or(module.strip_prefix("module_")).unwrap_or(module);
    let mut name = String::new();
    for letter in bare.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() && !name.ends_with('_') {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

/// Replaces each identifier for which `new_name` has a replacement.
pub fn rename(text: &str, new_name: impl Fn(&str) -> Option<String>) -> String {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("[A-Za-z0-9_]+").expect("a constant pattern"));
    WORD.replace_all(text, |word: &Captures| new_name(&word[0]).unwrap_or(word[0].to_owned()))
        .into()
}

pub fn tidy(generated: &str) -> String {
    static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        EDITS.iter().map(|(pattern, _)| Regex::new(pattern).expect("a constant pattern")).collect()
    });
    let mut text = generated.to_owned();
    for (pattern, (_, replacement)) in PATTERNS.iter().zip(EDITS) {
        text = pattern.replace_all(&text, *replacement).into();
    }
    let text = text.replacen("\nmodule ", &format!("\n{WAIVER}module "), 1);
    format!("{LICENCE}{}\n{END_OF_WAIVER}", text.trim_end())
}
