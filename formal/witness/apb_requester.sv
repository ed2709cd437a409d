// An APB requester that makes one access after another, and what checkers/apb.sv speaks of.
module apb_requester (
  input logic pwrite,
  output logic presetn, psel, penable = 0,
  output logic [3:0] pstrb,
  output logic [2:0] pprot,
  output logic ends
);
  assign ends = penable && dut.pready;
  assign {presetn, psel, pstrb, pprot} = {top.live, top.live, {4{pwrite}}, 3'b0};
  always_ff @(posedge top.clk) penable <= top.live && !ends;

  witness apb_transfer_ends (penable && !dut.pready);
  witness apb_waits_only_in_transfer (!penable);
  witness apb_error_only_at_end (dut.pslverr);
  witness apb_quiet_data (dut.prdata != 0);
endmodule
