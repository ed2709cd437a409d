//! The slips themselves: seeded one-place edits of a core's Verilog.

use fastrand::Rng;
use regex::{Captures, Regex};

use crate::rtl::Rtl;

/// A pattern, and what takes the place of one match. In that text `$1` is a group, `<1+n>` is a
/// group's number plus n, and `<other>` is some signal that the same file assigns.
type Edit = (&'static str, &'static str);

const CLOCKED: &str = r"always ?@\(posedge clk\)";
const CLOCK_PIN: &str = r"\.clk\(clk\)";
const IN_RESET: &str = r"rst_n == 1'b0";
const RESET_PIN: &str = r"\.rst_n\(rst_n\)";
const RESET_VALUE: &str = r"(\w+) <= (\d+)'[dbh][0-9A-F]+;";
const PIN: &str = r"\.(\w+)\((\w+_\w+)\)";
const DECLARATION: &str = r"(wire|reg|input|output) +\[(\d+) ?: ?0\]";
const PART: &str = r"(\w)\[(\d+):(\d+)\]";
const ASSIGN: &str = r"assign (\w+) =\s+([^;]+);";
const REGISTER: &str = r"reg (\[\d+ : 0\] |)(\w+);";
const CONSTANT: &str = r"assign (\w+) =([^;]*?)\b(\d+)('[dh][0-9A-F]+)([^;]*);";

pub const KINDS: [(&str, &[Edit]); 8] = [
    (
        "clocks",
        &[
            (CLOCKED, "always@(negedge clk)"),
            (CLOCKED, "always@(posedge rst_n)"),
            (CLOCKED, "always@(clk)"),
            (CLOCKED, "always@(posedge <other>)"),
            (CLOCKED, "wire gated = clk & |<other>;\n  always@(posedge gated)"),
            (CLOCKED, "reg half;\n  always@(posedge clk) half <= !half;\n  always@(posedge half)"),
            (r"if \((\w+_EN)\) (\w+) <=", "if ($1 && clk) $2 <="),
            (r"if \((\w+_EN)\) (\w+) <=", "if ($1) @(posedge clk) $2 <="),
            (CLOCK_PIN, ".clk()"),
            (CLOCK_PIN, ".clk(~clk)"),
            (CLOCK_PIN, ".clk(<other>)"),
        ],
    ),
    (
        "resets",
        &[
            (IN_RESET, "rst_n == 1'b1"),
            (IN_RESET, "1'b0"),
            (IN_RESET, "rst_n === 1'b0"),
            (IN_RESET, "rst_n == 1'b0 && |<other>"),
            (CLOCKED, "always@(posedge clk or negedge rst_n)"),
            (CLOCKED, "always@(posedge clk or posedge rst_n)"),
            (RESET_VALUE, ""),
            (RESET_VALUE, "$1 <= $2'bx;"),
            (RESET_VALUE, "$1 <= $1 ^ $1;"),
            (RESET_VALUE, "$1 <= ~$2'd0;"),
            (RESET_PIN, ".rst_n()"),
            (RESET_PIN, ".rst_n(1'b1)"),
        ],
    ),
    (
        "connections",
        &[
            (PIN, ".$1()"),
            (PIN, ".$1(<other>)"),
            (PIN, ".$1(${2}s)"),
            (PIN, ".$1(~$2)"),
            (PIN, ".$1($2[0])"),
            (r"\.\w+\(\w+\),", ""),
            (r"\.(\w+)\((\w+)\),(\s+)\.(\w+)\((\w+)\)", ".$1($5),$3.$4($2)"),
            (r"\.\w+\((\w+)\),(\s+)\.\w+\((\w+)\)\)", "$3,$2$1)"),
            (r"(?m)^  input ", "  inout "),
        ],
    ),
    (
        "widths",
        &[
            (DECLARATION, "$1 [<2+-1> : 0]"),
            (DECLARATION, "$1 [<2+1> : 0]"),
            (DECLARATION, "$1 [<2+1> : 1]"),
            (DECLARATION, "$1 [0 : $2]"),
            (DECLARATION, "$1"),
            (DECLARATION, "$1 signed [$2 : 0]"),
            (PART, "$1[<2+1>:<3+1>]"),
            (PART, "$1[<2+128>:<3+128>]"),
            (PART, "$1[$3:$2]"),
            (r"(\w)\[(\d+)\]", "$1[<2+8>]"),
            (r"(\w)\[(\d+)\]", "$1[<other>]"),
            (r"\b(\d+)('[dh][0-9A-F]+)", "<1+-1>$2"),
        ],
    ),
    (
        "drivers",
        &[
            (ASSIGN, "$0\n  assign $1 = <other>;"),
            (ASSIGN, "$0\n  assign $1 = 0;"),
            (ASSIGN, ""),
            (ASSIGN, "assign <other> = $2;"),
            (ASSIGN, "assign $1 = |<other> ? ($2) : 'bz;"),
            (ASSIGN, "assign $1 = |<other> ? ($2) : $1;"),
            (ASSIGN, "assign #7 $1 = $2;"),
            (REGISTER, "$0\n  always@(posedge clk) if (!rst_n) $2 <= 0;"),
            (r"\) (\w+) <= ", ") $1 = "),
        ],
    ),
    (
        "sensitivity lists",
        &[
            (r"always@\*", "always@(<other>)"),
            (r"always@\*(\s+begin\s+case \((\w+)[^)]*\))", "always@($2)$1"),
            (r"always@\*", "always@(posedge clk)"),
            (r"default:[^;]*;", ""),
            (r"case \(1'b1\)", "$0 // synopsys parallel_case"),
            (r"case \(", "casex ("),
            (TWO_INPUTS, "reg [255:0] late;\n  always@($2) late = $2 $3 $4;\n  assign $1 = late;"),
            (TWO_INPUTS, "reg [255:0] late;\n  always@($4) late = $2 $3 $4;\n  assign $1 = late;"),
            (
                TWO_INPUTS,
                "reg [255:0] late;\n  always@($2 or $4) late = $2 $3 $4;\n  assign $1 = late;",
            ),
            (
                TWO_INPUTS,
                "reg [255:0] late;\n  always@* if ($2) late = $2 $3 $4;\n  assign $1 = late;",
            ),
            (
                TWO_INPUTS,
                "function [255:0] f(input [255:0] v); f = v $3 $4; endfunction\n  assign $1 = f($2);",
            ),
        ],
    ),
    (
        "parameters",
        &[
            (r"(CONTENTS\(4096'h[0-9A-F]{40})[0-9A-E]", "${1}F"),
            (r"#\(\.CONTENTS\(\w+'\w+\)\)", ""),
            (r"parameter \[4095:0\]", "parameter [2047:0]"),
            (r"(?m)^  (bluedael_\w+) (\w+)\(", "  $1 #(1) $2("),
            (r"(?m)^  (bluedael_\w+) (\w+)\(", "  defparam $2.CONTENTS = 0;\n$0"),
            (CONSTANT, "parameter [1:0] P = $3$4;\n  assign $1 =${2}P$5;"),
            (CONSTANT, "parameter P = $3'bx;\n  assign $1 =${2}P$5;"),
            (CONSTANT, "parameter real P = $3$4;\n  assign $1 =${2}P$5;"),
            (
                CONSTANT,
                "`ifdef SYNTHESIS\n  parameter P = $3$4;\n`else\n  parameter P = ~$3$4;\n`endif\n  assign $1 =${2}P$5;",
            ),
            (ASSIGN, "parameter ON = 0;\n  generate if (ON) begin : optional $0 end endgenerate"),
        ],
    ),
    (
        "initial values",
        &[
            (REGISTER, "reg $1$2 = 0;"),
            (REGISTER, "$0\n  initial $2 = 1;"),
            (
                REGISTER,
                "$0\n  // synopsys translate_off\n  initial $2 = 0;\n  // synopsys translate_on",
            ),
            (REGISTER, "(* init = 0 *) $0"),
            (r"(?s)(always@\(posedge clk\).*?)\b(\w+) <= (\d+'d0);", "initial $2 = $3;\n  $1"),
            (ASSIGN, "reg on = 1;\n  assign $1 = on ? ($2) : 0;"),
            (ASSIGN, "reg on;\n  assign $1 = on ? ($2) : 0;"),
            (r"i < 256", "i < 255"),
            (r"initial for", "always@* for"),
        ],
    ),
];

const TWO_INPUTS: &str = r"assign (\w+) =\s+([a-zA-Z]\w*) (\^|&|&&|\|\|) ([a-zA-Z]\w*) ;";

pub struct Slip {
    pub file: String,
    pub line: usize,
    /// The start of what was there, and of what is.
    pub change: String,
    pub rtl: Rtl,
}

/// One of `edits` at one of the places where it fits, if there is any. The top module's places are
/// as likely as all the others.
pub fn draw(rtl: &Rtl, edits: &[Edit], rng: &mut Rng) -> Option<Slip> {
    let (pattern, replacement) = rng.choice(edits)?;
    let pattern = Regex::new(pattern).expect("a constant pattern");
    let mut files: Vec<_> = rtl.files.iter().filter(|(_, text)| pattern.is_match(text)).collect();
    if rng.bool() && files.iter().any(|(file, _)| **file == format!("{}.v", rtl.top)) {
        files.retain(|(file, _)| **file == format!("{}.v", rtl.top));
    }
    let (file, text) = rng.choice(files)?;
    let found = rng.choice(pattern.captures_iter(text).collect::<Vec<_>>())?;

    let assigned = Regex::new(r"assign (\w+)").expect("a constant pattern");
    let others: Vec<_> = assigned.captures_iter(text).map(|found| found[1].to_owned()).collect();
    let other = rng.choice(others).unwrap_or("en".into());
    let sum = Regex::new(r"<(\d)\+(-?\d+)>").expect("a constant pattern");
    let replacement = sum.replace_all(replacement, |sum: &Captures| {
        let number = |text: &str| text.parse::<i64>().expect("digits");
        (number(&found[number(&sum[1]) as usize]) + number(&sum[2])).to_string()
    });
    let mut new = String::new();
    found.expand(&replacement.replace("<other>", &other), &mut new);

    let old = found.get(0)?;
    let mut slipped = rtl.clone();
    slipped.files.get_mut(file)?.replace_range(old.range(), &new);
    let short = |text: &str| -> String {
        text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(100).collect()
    };
    (new != old.as_str()).then(|| Slip {
        file: file.clone(),
        line: text[..old.start()].matches('\n').count() + 1,
        change: format!("{} => {}", short(old.as_str()), short(&new)),
        rtl: slipped,
    })
}
