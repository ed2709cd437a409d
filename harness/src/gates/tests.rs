//! A small design against netlists of every kind, right and wrong. Most are edits of its own text.

use std::fs;

use super::*;
use crate::measure::{self, Design, Library, yosys};
use crate::{catalogue, output, process, tools};

const VERILOG: &str = "
module adder(input [7:0] a, b, output [7:0] y); assign y = a + b; endmodule
module top(input clk, rst_n, go, input [31:0] a, output [7:0] y, output busy, output [3:0] z);
  reg [2:0] mode; reg [7:0] sum; reg [3:0] kept; reg flag, twin, zero;
  wire [7:0] more; adder add(sum, a[7:0], more);
  always @(posedge clk)
    if (!rst_n) mode <= 0;
    else case (mode) 0: if (go) mode <= 3; 3: mode <= 5; 5: if (a[9]) mode <= 6; 6: mode <= 0; endcase
  always @(posedge clk) sum <= mode == 0 ? a[15:8] : more;
  always @(posedge clk) if (a[31:4] == 28'h5a3c96f) kept <= a[3:0];
  always @(posedge clk) flag <= rst_n & (go ^ a[20]);
  always @(posedge clk) twin <= rst_n & (go ^ a[20]);
  always @(posedge clk) zero <= 1'b0;
  assign y = mode == 6 ? sum : 8'd0;
  assign busy = (mode == 3 & flag) | (mode == 5 & twin) | zero;
  assign z = kept;
endmodule
";
const FLAG: &str = "always @(posedge clk) flag <= rst_n & (go ^ a[20]);";
const CELLS: &str = "dfflibmap -liberty cells.lib; abc -liberty cells.lib; opt_clean -purge";
const NAMELESS: &str = "splitnets; rename -hide w:* c:*";
const LIMIT: Duration = process::minutes(5);

struct Bench {
    folder: Scratch,
    reference: Reference,
}

impl Bench {
    fn new() -> Result<Self> {
        let folder = Scratch::new()?;
        let source = folder.path().join("top.v");
        output::write(&source, VERILOG)?;
        fs::copy(tools::liberty()?, folder.path().join("cells.lib")).unwrap();
        Ok(Self { reference: Reference::of_files("top", "clk", "rst_n", &[source])?, folder })
    }

    fn synthesize(&self, script: &str) -> Result<String> {
        let (work, script) = (self.folder.path(), format!("{script}; write_verilog -noattr out.v"));
        yosys::run(work, yosys::VERILOG, &script, &["top.v".into()])?;
        Ok(fs::read_to_string(work.join("out.v")).unwrap())
    }

    fn prove(&self, text: &str, pairs: Option<&str>) -> Result<Report> {
        let write = |name: &str, text: &str| {
            let path = self.folder.path().join(name);
            output::write(&path, text).map(|()| path)
        };
        let netlist = Netlist {
            files: vec![write("net [1]; $x.v", text)?],
            libraries: Vec::from_iter(text.contains("_X1 ").then(tools::liberty).transpose()?),
            pairs: pairs.map(|text| write("pairs.txt", text)).transpose()?,
        };
        self.reference.prove("netlist", &netlist, LIMIT)
    }

    fn passes(&self, text: &str, pairs: Option<&str>) -> Result<Pairing> {
        let report = self.prove(text, pairs)?;
        assert!(report.passed(), "{report}");
        Ok(report.pairing.unwrap())
    }

    fn fails(&self, text: &str, pairs: Option<&str>, reason: &str) -> Result<Verdict> {
        let report = self.prove(text, pairs)?;
        assert!(!report.passed() && report.to_string().contains(reason), "{reason}: {report}");
        Ok(report.verdict)
    }
}

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(VERILOG.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

#[test]
fn liberty_netlists_pass_flat_hierarchical_and_nameless() -> Result<()> {
    let bench = Bench::new()?;
    let plain =
        bench.passes(&bench.synthesize(&format!("synth -nofsm -top top; {CELLS}"))?, None)?;
    let expected = Pairing {
        reset_edges: 1,
        verilog_flops: 18,
        netlist_flops: 16,
        inverted: 0,
        merged: 1,
        constant: 1,
        recoded: Vec::new(),
    };
    assert_eq!(plain, expected);
    let nameless = format!("synth -nofsm -flatten -top top; {CELLS}; {NAMELESS}");
    let nameless = bench.synthesize(&nameless)?;
    assert!(!nameless.contains("sum") && !nameless.contains("mode"));
    assert_eq!(bench.passes(&nameless, None)?, expected);

    let one_hot =
        Pairing { reset_edges: 2, netlist_flops: 17, recoded: vec!["mode".into()], ..expected };
    for names in ["", NAMELESS] {
        let netlist = bench.synthesize(&format!("synth -flatten -top top; {CELLS}; {names}"))?;
        assert_eq!(bench.passes(&netlist, None)?, one_hot);
    }
    Ok(())
}

#[test]
fn fpga_netlists_pass_until_a_lut_is_changed() -> Result<()> {
    let bench = Bench::new()?;
    for (family, carry) in [("ice40", "SB_CARRY"), ("ecp5", "CCU2C")] {
        let netlist = bench.synthesize(&format!("synth_{family} -top top"))?;
        assert!(netlist.contains(carry));
        assert_eq!(bench.passes(&netlist, None)?.recoded, ["mode"]);
        let table = netlist.rfind("INIT(16'h").unwrap() + "INIT(16'h".len();
        let inverse = !u16::from_str_radix(&netlist[table..table + 4], 16).unwrap();
        let wrong = format!("{}{inverse:04x}{}", &netlist[..table], &netlist[table + 4..]);
        bench.fails(&wrong, None, "FAIL")?;
    }
    Ok(())
}

#[test]
fn no_changed_gate_passes() -> Result<()> {
    let bench = Bench::new()?;
    for names in ["", NAMELESS] {
        let netlist = bench.synthesize(&format!("synth -flatten -top top; {CELLS}; {names}"))?;
        let gates: Vec<_> = netlist.match_indices(" NAND2_X1").map(|(at, _)| at).collect();
        assert!(gates.len() >= 4);
        for at in gates.into_iter().take(4) {
            let wrong = format!("{}{}", &netlist[..at], netlist[at..].replacen("NAND2", "NOR2", 1));
            bench.fails(&wrong, None, "FAIL")?;
        }
    }
    Ok(())
}

#[test]
fn a_real_difference_names_the_register_or_the_output() -> Result<()> {
    use Verdict::{Differs, NotProved};
    let bench = Bench::new()?;
    for (old, new, reason, verdict) in [
        ("a + b", "a - b", "register sum[", Differs),
        ("if (!rst_n) mode <= 0", "if (!rst_n) mode <= 3", "mode[", Differs),
        ("flag <= rst_n & (", "flag <= !rst_n | (", "register flag can", NotProved),
        ("zero <= 1'b0", "zero <= 1'b1", "output busy", Differs),
        ("z = kept", "z = kept ^ (a == 32'h1234abcd)", "output z[0] can differ", NotProved),
        (": more;", ": more ^ (a == 32'h1234abcd & sum == 7);", "than register sum[0]", NotProved),
        ("28'h5a3c96f", "28'h5a3c96e", "register kept[", NotProved),
    ] {
        assert_eq!(bench.fails(&edited(&[(old, new)]), None, reason)?, verdict, "{new}");
    }
    Ok(())
}

#[test]
fn inverted_and_recoded_flops_are_found() -> Result<()> {
    let bench = Bench::new()?;
    for name in ["sum", "other"] {
        let inverted = edited(&[
            ("add(sum,", "add(~sum,"),
            ("sum <= mode == 0 ? a[15:8] : more", "sum <= ~(mode == 0 ? a[15:8] : more)"),
            ("6 ? sum", "6 ? ~sum"),
            ("sum", name),
        ]);
        assert_eq!(bench.passes(&inverted, None)?.inverted, 8);
    }
    let cell =
        "wire low; DFF_X1 cell_7(.CK(clk), .D(!(rst_n & (go ^ a[20]))), .Q(low), .QN(flag));";
    let on_qn = edited(&[(FLAG, cell), ("reg flag,", "wire flag; reg")]);
    assert_eq!(bench.passes(&on_qn, None)?.inverted, 1);
    Ok(())
}

#[test]
fn the_base_case_counts_edges_of_reset_and_can_fail() -> Result<()> {
    let bench = Bench::new()?;
    assert_eq!(bench.passes(VERILOG, None)?.reset_edges, 1);
    let copy = "reg copy; always @(posedge clk) copy <= rst_n & (go ^ a[20]); assign z";
    let doubled = edited(&[("assign z", copy), ("& flag)", "& flag & copy)")]);
    assert_eq!(bench.passes(&doubled, None)?.reset_edges, 2);

    // Each of these lasts once it holds, but nothing makes it hold at power-up.
    let stuck = "reg stuck; always @(posedge clk) stuck <= stuck; assign z = kept ^ stuck";
    bench.fails(&edited(&[("assign z = kept", stuck)]), None, "base case fails")?;
    let copy = "reg copy; always @(posedge clk) if (a[31:4] == 28'h5a3c96f) copy <= a[0];
                assign z = kept ^ (copy ^ kept[0])";
    bench.fails(&edited(&[("assign z = kept", copy)]), None, "base case fails")?;
    Ok(())
}

#[test]
fn a_file_pairs_what_cannot_be_found_and_is_not_believed() -> Result<()> {
    let bench = Bench::new()?;
    let hidden = edited(&[
        ("kept <= a", "kept <= ~a"),
        ("z = kept", "z = ~kept & {4{go}} | ~kept & {4{!go}}"),
        ("kept", "q"),
    ]);
    bench.fails(&hidden, None, "FAIL")?;
    let pairs = "\u{feff}# Inverted\r\n\r\n  kept   ~q  # all four\r\nsum[3] \\sum[3]\r\n";
    assert_eq!(bench.passes(&hidden, Some(pairs))?.inverted, 4);
    bench.fails(&hidden, Some("kept q"), "output z[0]")?;
    let swapped = "sum[0] sum[1]\nsum[1] sum[0]";
    assert_eq!(bench.fails(VERILOG, Some(swapped), "register sum[0]")?, Verdict::NotProved);
    bench.fails(VERILOG, Some("zero 1"), "the constant 1")?;
    for (pairs, cause) in [
        ("\nsum none", "line 2: the netlist has no flop or register called none"),
        ("sum kept", "sum has 8 flops and kept has 4"),
        ("sum", "expected a name"),
    ] {
        let Err(Error::Refused(message)) = bench.prove(VERILOG, Some(pairs)) else {
            panic!("{pairs}")
        };
        assert!(message.contains(cause), "{message}");
    }
    Ok(())
}

#[test]
fn what_the_cut_would_hide_is_refused_by_name() -> Result<()> {
    let bench = Bench::new()?;
    let cell = |text: &str| {
        let text = text.replace("..", ".D(rst_n & (go ^ a[20])), .Q(flag)");
        edited(&[(FLAG, &text), ("reg flag,", "wire flag; reg")])
    };
    let edit = |old, new| edited(&[(old, new)]);
    let tied =
        "wire n, k; INV_X1 i(.A(clk), .ZN(n)), j(.A(n), .ZN(k)); DFFR_X1 f(.., .CK(k), .RN(1'b1));";
    bench.passes(&cell(tied), None)?;
    for (netlist, reason) in [
        (edit("posedge clk) flag", "posedge go) flag"), "flag is not clocked by clk"),
        (edit("posedge clk) flag", "negedge clk) flag"), "flag takes the falling edge"),
        (cell("DFF_X1 f(.., .CK(~clk));"), "flag (f) takes the falling edge"),
        (cell("DFF_X1 f(.., .CK(clk & go));"), "flag (f) is not clocked by clk"),
        (cell("DFF_X1 f(.., .CK());"), "flag (f) is not clocked by clk"),
        (cell("DFFR_X1 f(.., .CK(clk), .RN(rst_n));"), "flag (f) has an asynchronous"),
        (cell("DFFS_X1 f(.., .CK(clk));"), "flag (f) has an asynchronous"),
        (cell("SDFF_X1 f(.., .CK(clk), .SI(go));"), "f.SE has no driver"),
        (cell("DLH_X1 f(.., .G(clk));"), "is a latch"),
        (
            cell("CLKGATE_X1 g(.CK(clk), .E(go), .GCK(k)); DFF_X1 f(.., .CK(k));"),
            "g is a CLKGATE_X1, an unknown",
        ),
        (cell("DFF_X1 f(.., .CK(clk), .E(go));"), "no such port"),
        (cell("SB_RAM40_4K ram(.RDATA(flag));"), "block RAM"),
        (edit("assign y = a + b;", ""), "add is a adder, which is a black box"),
        (edit("assign z = kept;", "assign z[2:0] = kept[2:0];"), "z[3] has no driver"),
        (edit("assign z = kept;", "assign z = kept; assign z[1] = go;"), "z[1] has two drivers"),
        (edit("assign z = kept;", "assign z = kept; assign z[1] = 0;"), "z[1] has two drivers"),
        (edit("assign z = kept;", "assign z = kept; assign go = flag;"), "go has two drivers"),
        (edit(": 8'd0", ": 8'bx"), "takes an x"),
        (edit("z = kept;", "z = kept | {z[0], z[3]} << 2 & z;"), "combinational loop"),
        (edit("z = kept;", "z = kept & {4{clk}};"), "clk is used as data"),
        (edit("[31:0] a, output", "[32:0] a, output"), "has an input a[32]"),
        (edit("output [3:0] z", "output [2:0] z"), "lacks the Verilog's output z[3]"),
        (edit("output busy", "inout busy"), "busy of top is an inout"),
        (
            edit("assign z", "reg stash; always @(posedge clk) stash <= a[30]; assign z"),
            "stash follows no register",
        ),
    ] {
        assert_eq!(bench.fails(&netlist, None, reason)?, Verdict::NotProved, "{reason}");
    }
    Ok(())
}

#[test]
fn retiming_is_not_proved() -> Result<()> {
    let early =
        "reg p, q; always @(posedge clk) {p, q} <= {go, a[20]} & {2{rst_n}}; assign flag = p ^ q;";
    let retimed = edited(&[(FLAG, early), ("reg flag,", "wire flag; reg")]);
    assert_eq!(Bench::new()?.fails(&retimed, None, "retimed")?, Verdict::NotProved);
    Ok(())
}

#[test]
#[ignore = "synthesizes a ROM core three times"]
fn a_rom_cores_mappings_are_proved_but_for_block_ram() -> Result<()> {
    let core = catalogue::find("aes128_loop_ram")?;
    let rtl = Rtl::shipped(core)?;
    let (design, library) = (Design::from_rtl(core, &rtl)?, Library::nangate45());
    let (asic, flows) = (Asic::new(&design, &library)?, [Flow::Area, Flow::Breakdown, Flow::Ecp5]);
    measure::synthesize_with(&asic, &flows, 1)?;
    let reports = prove_mappings(&rtl, &asic, &flows, 1, LIMIT)?;
    let verdicts: Vec<_> = reports.iter().map(|report| report.verdict).collect();
    assert_eq!(verdicts, [Verdict::Pass, Verdict::Pass, Verdict::NotProved]);
    assert!(reports[2].reasons[0].contains("block RAM"), "{}", reports[2]);

    let (netlist, _) = asic.netlist(Flow::Area);
    let text = fs::read_to_string(&netlist).unwrap();
    output::write(netlist, text.replacen(" NAND2_X1", " NOR2_X1", 1))?;
    assert!(matches!(prove_mappings(&rtl, &asic, &flows[..1], 1, LIMIT), Err(Error::Failed(_))));
    Ok(())
}
