// Joins the suite's register model to its message checker. Each bus's checker has one.
module suite_core
  import suite_terms::*, suite_hints::*;
#(int DEPTH = 0, int MAX_SILENCE = 0) (
  input hints hint,
  input logic rst_n,
  input logic ends, write,  // as in suite_registers.sv
  input logic [7:0] address,
  input logic [31:0] word,
  input logic [3:0] strobes,
  input logic [2:0] protection,
  output logic refused,
  output logic [31:0] read_data,
  input logic outlived, arrives, leaves, done, was_done,
  input piece in
);
  state now;
  logic [2:0] owed;
  logic irq;

  suite_registers #(DEPTH) regs (
    .clk(top.clk), .zeroize(dut.zeroize),
    .sideload_valid(dut.sideload_valid), .sideload_len(dut.sideload_len), .sideload_key(dut.sideload_key),
    .working(hint.working), .readable(DEPTH != 0 && hint.holding), .out(hint.shown), .*);

  suite_messages #(DEPTH == 0, MAX_SILENCE) messages (
    .clk(top.clk), .clear(regs.clear), .how(regs.how), .equal_keys(regs.equal_keys),
    .key({regs.own.size, regs.own.words}), .tweak_key({regs.other.size, regs.other.words}),
    .rekeyed(regs.rekeyed), .amends(regs.amends), .amended(regs.amended),
    .in_taken(arrives), .out_valid(hint.holding && !outlived), .out_taken(leaves && !outlived), .*);

  claim interrupt_follows_registers (dut.irq == irq);
endmodule
