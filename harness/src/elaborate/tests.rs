//! Each rule, on a design of a few lines.

use super::fault::Rule;
use super::*;
use crate::testing::{self, Reach};

/// The lines before a case's own.
const HEAD: &str = "module bluedael_not(input [3:0] a, output [3:0] y); assign y = ~a; endmodule
module bluedael_flop #(parameter N = 1) (input clk, a, output reg y); always @(posedge clk) y <= a; endmodule
module bluedael_top(input clk, rst_n, input [3:0] a, b, output [3:0] y);
reg [3:0] r; wire [3:0] w; integer i;
";

fn design(case: &str) -> Files {
    Files::from([("top.v".into(), format!("{HEAD}{case}\nassign y = a;\nendmodule\n"))])
}

fn faults(files: &Files) -> Result<Vec<Fault>> {
    structure("bluedael_top", "clk", files)
}

/// Each case breaks its rule on its last line.
const REFUSED: &[(Rule, &[&str])] = &[
    (
        Rule::Clock,
        &[
            "always @(posedge rst_n) r <= a;",
            "always @(negedge clk) r <= a;",
            "always @(posedge clk or\nnegedge rst_n) if (!rst_n) r <= 0; else r <= a;",
            "always @(posedge clk or a) r <= a;",
            "always @(posedge a[0]) r <= a;",
            "wire gated = clk & a[0];",
            "always @(posedge clk) r <= {4{clk}};",
            "bluedael_flop f(.a(a[0]), .y(w[0]),\n.clk(rst_n));",
            "bluedael_flop f(.a(a[0]), .y(w[0]), .clk(~clk));",
            "bluedael_flop f(.a(clk), .y(w[0]), .clk(clk));",
            "if (1) begin : g wire clk = a[0]; always @(posedge clk) r <= a; end",
        ],
    ),
    (
        Rule::Driver,
        &[
            "assign w = a;\nassign w[2] = b[0];",
            "assign w = a;\nbluedael_not n(.a(a), .y(w));",
            "always @(posedge clk) r <= a;\nalways @(posedge clk) if (0) r <= b;",
            "assign a = b;",
            "assign {w[1:0], w[2:1]} = a;",
            "wand v;",
            "assign (weak0, weak1) w = a;",
            "always @* for (i = 0; i < 4; i = i + 1) r[i] = a[i];\nreg [3:0] s; always @* for (i = 0; i < 4; i = i + 1) s[i] = a[i];",
        ],
    ),
    (
        Rule::Open,
        &[
            "bluedael_flop f(.a(a[0]), .y(w[0]),\n.clk());",
            "bluedael_not n(.y(w));",
            "always @(posedge clk) begin r <= a;\nr <= w; end",
            "assign w[2:0] = a[2:0];\nwire [3:0] v = w;",
            "wire [3:0] v = r;",
            "always @* for (i = 0; i < 4; i = i + 1) r[i] = a[i];\nassign w = i;",
        ],
    ),
    (
        Rule::Width,
        &[
            "bluedael_not n(.a(a[2:0]), .y(w));",
            "wire [4:0] v; bluedael_not n(.a(a), .y(v));",
            "wire [39:0] v = 'h1_0000_0000;",
            "wire [39:0] v = 4294967296;",
        ],
    ),
    (
        Rule::Undefined,
        &[
            "assign w = {a[1:0],\na[4:3]};",
            "assign w = a[b];",
            "assign w = a[b[1:0] +: 2];",
            "wire signed [1:0] s = b[1:0]; assign w = a[s];",
            "reg m [0:2]; always @(posedge clk) m[a[1:0]] <= b[0];",
            "always @* for (i = 0; i <= 4; i = i + 1) r[i] = a[0];",
            "assign w = a[0] ? b : 4'bx;",
            "assign w = a[0] ? b : 4'bz;",
            "localparam [3:0] P = 4 / 0;",
            "assign w = a / b;",
            "assign w = a === b;",
            "always @* casex (a) default: r = b; endcase",
        ],
    ),
    (
        Rule::Initial,
        &[
            "reg s = 0;",
            "initial r = 0;",
            "reg m [0:0]; initial m[0] = 0;",
            "(* rom_style = \"block\" *) reg m [0:1]; initial m[0] = 0;",
            "(* rom_style = \"block\" *) reg m [0:0]; initial m[0] = a[0];",
        ],
    ),
    (
        Rule::Sensitivity,
        &[
            "always @(a) r = a ^ b;",
            "always @(a[0] or b) r = a ^ b;",
            "always @* r = 1;",
            "always @* if (0) r = a; else r = 1;",
            "function f(input v); f = v & b[0]; endfunction assign w = f(a[0]);",
        ],
    ),
    (Rule::Race, &["always @(posedge clk) r = a;", "always @* r <= a;"]),
    (
        Rule::Latch,
        &[
            "always @* if (a[0]) r = b;",
            "always @* case (a[1:0]) 0, 1, 2: r = b; endcase",
            "always @* r[a[1:0]] = b[0];",
            "function f(input v); if (v) f = 1; endfunction assign w = f(a[0]);",
            "function f(input v); reg t; begin f = t; t = v; end endfunction assign w = f(a[0]);",
        ],
    ),
    (
        Rule::Loop,
        &[
            "assign w = w ^ a;",
            "bluedael_not n(.a(w), .y(w));",
            "reg [3:0] s; always @* begin r = s; s = a; end",
        ],
    ),
    (
        Rule::Parameter,
        &[
            "bluedael_flop #(2) f(.clk(clk), .a(a[0]), .y(w[0]));",
            "bluedael_flop f(.clk(clk), .a(a[0]), .y(w[0])); defparam f.N = 2;",
        ],
    ),
    (Rule::Name, &["bluedael_not n(.a(a), .y());\nassign w = n.y;", "wire \\a.b = a[0];"]),
    (
        Rule::Construct,
        &[
            "assign #1 w = a;",
            "wire #1 v = a[0];",
            "always @(posedge clk) r <= #1 a;",
            "always @(posedge clk) begin @(posedge clk) r <= a; end",
            "always @(posedge clk) r <= $random;",
            "always @* assume (a != 0);",
            "always @(posedge clk) force w = a;",
            "always @(posedge clk) while (a[0]) r <= b;",
            "always @(posedge clk) for (i = 0; i < a; i = i + 1) r <= b;",
            "always @(posedge clk) for (i = 0; i < 1; i = i + 0) r <= b;",
            "bufif1 (w[0], a[0], b[0]);",
            "real x;",
        ],
    ),
    (Rule::Directive, &["`ifndef SYNTHESIS `endif", "`define ONE 1"]),
    (
        Rule::Pragma,
        &[
            "// synopsys translate_off",
            "always @* case (a) /* synthesis parallel_case */ default: r = b; endcase",
            "always @* (* full_case *) case (a) default: r = b; endcase",
            "(* keep, anyseq *) wire v;",
            "// verilator full_case",
        ],
    ),
    (
        Rule::Language,
        &[
            "assign w = missing;",
            "assign w = ;",
            "assign r = a;",
            "always_comb r = a;",
            "// To some tools this is a comment:\rassign w = a;",
        ],
    ),
];

#[test]
fn each_rule_refuses_at_the_line_of_the_slip() -> Result<()> {
    let mut missed = Vec::new();
    for (rule, cases) in REFUSED {
        for case in *cases {
            let (found, line) =
                (faults(&design(case))?, HEAD.lines().count() + case.lines().count());
            if !found.iter().any(|fault| (fault.rule, fault.line) == (*rule, line)) {
                missed.push(format!("{case:?} should break {rule} at {line}: {found:?}"));
            }
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
    Ok(())
}

#[test]
fn what_every_tool_reads_alike_is_admitted() -> Result<()> {
    let chain = format!("assign w = a{};", " ^ b".repeat(300));
    for case in [
        "always @(a or b) r = a ^ b; always @(*) begin : block reg t; t = a[0]; end",
        "always @* case (a[1:0]) 0, 1: r = b; 2, 3: r = ~b; endcase",
        "always @* begin r = 0; r[a[1:0]] = 1; casez (b) 4'b1?z0: r = ~r; endcase end",
        "always @* for (i = 0; i < 4; i = i + 1) if (i > 0) r[i] = a[i - 1]; else r[i] = b[0];",
        "wire [7:0] v = {a, b}; assign w = v[4 * a[0] +: 4] ^ v[{1'b0, b[1:0]}] ^ a % 3;",
        "function pick(input [3:0] v, input integer n); pick = v[n]; endfunction assign w = pick(a, 2);",
        "bluedael_flop f(clk, w[1], w[0]); assign w[1] = !w[0]; bluedael_not n(.a(4'd1), .y());",
        "(* keep *) reg s; always @(posedge clk) s <= a[0]; // No parallel_case; synthesis keeps it.",
        "/* synthesis merges these; `ifdef, $display and 1'bx */ // verilator lint_off WIDTH",
        &chain,
    ] {
        assert_eq!(faults(&design(case))?, [], "{case}");
    }
    Ok(())
}

#[test]
fn an_output_may_not_be_unknown_after_a_reset() -> Result<()> {
    let after_reset = |value: &str| {
        let text = format!(
            "module bluedael_top(input clk, rst_n, a,\noutput y); reg r; assign y = r;
             always @(posedge clk) r <= rst_n ? r ^ a : {value}; endmodule"
        );
        let found = faults(&Files::from([("top.v".into(), text)]))?;
        Ok::<_, crate::Error>(found.iter().map(Fault::to_string).collect::<String>())
    };
    assert_eq!(after_reset("0")?, "");
    let refusal = after_reset("r ^ r")?;
    assert!(
        refusal.starts_with("top.v:2: initial: y is x") && refusal.ends_with(": r"),
        "{refusal}"
    );
    Ok(())
}

#[test]
fn an_unknown_may_not_hide_in_a_condition() -> Result<()> {
    let text = "module bluedael_top(input clk, rst_n, a,\noutput reg y); reg r;
        always @(posedge clk) if (!rst_n) begin r <= r ^ r; y <= 0; end else if (!r) y <= a; endmodule";
    let refusal = faults(&Files::from([("top.v".into(), text.into())]))?[0].to_string();
    assert!(refusal.starts_with("top.v:2: initial: y follows from an x"), "{refusal}");
    Ok(())
}

#[test]
fn only_guards_and_harmless_directives_stand_between_modules() -> Result<()> {
    let rules = |before: &str, after: &str| {
        let text = format!("{before}\n{}{after}\n", design("")["top.v"]);
        let found = faults(&Files::from([("top.v".into(), text)]))?;
        Ok::<_, crate::Error>(found.iter().map(|fault| fault.rule).collect::<Vec<_>>())
    };
    assert_eq!(
        rules("`ifndef TOP_V\n`define TOP_V\n`timescale 1 ns / 10ps", "`endif `resetall")?,
        []
    );
    assert_eq!(rules("", "module free; vendor_cell c(); initial #1 $finish; endmodule")?, []);
    assert_eq!(rules("`ifndef VERILATOR\n`define VERILATOR", "`endif")?, [Rule::Directive]);
    assert_eq!(rules("`ifndef A\n`define A", "`else\n`endif")?, [Rule::Directive]);
    assert_eq!(rules("wire everywhere;", "")?, [Rule::Construct]);
    Ok(())
}

#[test]
fn every_stored_thing_is_listed_and_nothing_else() -> Result<()> {
    let files = design(
        "(* keep *) reg [3:0] saved [1:2]; always @(posedge clk) saved[a[0] + 1] <= b;
         always @* r = a;
         always @(posedge clk) begin : named reg inner; inner <= a[0]; end
         genvar g; for (g = 3; g > 1; g = g - 1) begin : lane
           reg held; always @(posedge clk) held <= a[g]; bluedael_flop f(clk, held, w[g]);
         end",
    );
    assert_eq!(faults(&files)?, []);
    let top = modules(Some("bluedael_top"), &files)?.remove("bluedael_top").unwrap().1;
    assert_eq!(
        top.registers,
        ["saved[1]", "saved[2]", "named.inner", "lane[3].held", "lane[2].held"]
    );
    let instances: Vec<_> = top.instances.iter().map(|instance| &instance.name).collect();
    assert_eq!(instances, ["lane[3].f", "lane[2].f"]);
    Ok(())
}

/// The outline, which needs no tool, stands in for elaboration on the shipped Verilog.
#[test]
fn shipped_verilog_is_admitted_and_agrees_with_its_outline() -> Result<()> {
    for core in testing::matching(Reach::Generators, |_| true) {
        let rtl = crate::rtl::Rtl::shipped(core)?;
        let interface = Interface::of(core)?;
        let clock = interface.with_role(Role::Clock).unwrap();
        assert_eq!(structure(&rtl.top, clock, &rtl.files)?, [], "{}", core.name);
        let elaborated = modules(Some(&rtl.top), &rtl.files)?;
        for outline in rtl.modules()? {
            let module = &elaborated[&outline.name].1;
            assert_eq!((&module.ports, &module.instances), (&outline.ports, &outline.instances));
            assert!(module.registers.iter().all(|name| outline.registers.contains(name)));
        }
    }
    Ok(())
}
