// An APB requester that makes the accesses of register_program, and what checkers/apb.sv speaks of.
module apb_run #(int KEY_WORDS = 8) (
  input logic [0:KEY_WORDS-1][31:0] key,
  input logic decrypt,
  input logic [127:0] block,
  output logic presetn, psel, penable = 0, pwrite,
  output logic [7:0] paddr,
  output logic [31:0] pwdata,
  output logic [3:0] pstrb,
  output logic [2:0] pprot
);
  wire ends = penable && dut.pready;
  register_program #(KEY_WORDS) accesses (ends, key, decrypt, block, pwrite, paddr, pwdata);
  assign {presetn, psel, pstrb, pprot} = {top.live, top.live, {4{pwrite}}, 3'b0};
  always_ff @(posedge top.clk) penable <= top.live && !ends;

  witness apb_transfer_ends (penable && !dut.pready);
  witness apb_waits_only_in_transfer (!penable);
  witness apb_error_only_at_end (dut.pslverr);
  witness apb_quiet_data (dut.prdata != 0);
endmodule
