// A run of the AXI suite, and what each property of checkers/axi_suite.sv speaks of. In place of the
// script's reads, STATUS is read at random.
module suite_axi_run (
  output logic aresetn, zeroize, sideload_valid,
  output logic [1:0] sideload_len,
  output logic [255:0] sideload_key,
  output logic s_axil_awvalid, s_axil_wvalid, s_axil_bready, s_axil_arvalid = 0, s_axil_rready,
  output logic [7:0] s_axil_awaddr, s_axil_araddr,
  output logic [2:0] s_axil_awprot, s_axil_arprot,
  output logic [31:0] s_axil_wdata,
  output logic [3:0] s_axil_wstrb,
  output logic s_axis_tvalid, s_axis_tlast, m_axis_tready,
  output logic [127:0] s_axis_tdata,
  output logic [15:0] s_axis_tkeep
);
  wire [7:0] luck;
  dice #(8, 0, 1) for_timing (luck);
  dice #(256, 1) key (sideload_key);
  dice #(128, 0, 2) text (s_axis_tdata);

  wire reads, writes, sends, receives;
  wire next = reads || writes && dut.s_axil_awready || sends && dut.s_axis_tready || m_axis_tready && dut.m_axis_tvalid;
  suite_script script (.address(s_axil_awaddr), .word(s_axil_wdata), .*);

  assign {aresetn, zeroize, sideload_valid, sideload_len, s_axil_awprot, s_axil_arprot} = {top.live, 4'b0100, 6'b0};
  assign {s_axil_awvalid, s_axil_wvalid, s_axil_wstrb, s_axil_araddr} = {{2{top.live && writes}}, 4'hf, register_map::STATUS};
  assign {s_axil_bready, s_axil_rready, m_axis_tready} = {luck[1:0], receives && luck[2]};
  always_ff @(posedge top.clk) s_axil_arvalid <= top.live && (s_axil_arvalid ? !dut.s_axil_arready : luck[3] && luck[4]);
  assign {s_axis_tvalid, s_axis_tlast, s_axis_tkeep} = {sends, s_axil_wdata[5], ~(16'hffff << s_axil_wdata[4:0])};

  axi_witnesses channels (bench.pins.core.owed != 0);
  witness result_is_on_the_stream (dut.m_axis_tuser);
  witness handshake_needs_key_and_iv (dut.s_axis_tready);
  witness progress_beat_is_taken (bench.pins.core.regs.prepared && !bench.hint.working);
endmodule
