// A run of an AXI peripheral, and what each property of checkers/axi_*.sv speaks of. Beside the
// accesses of register_program, STATUS is read at random, and the streams run when they can.
module modes_axi_run (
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

  wire write;
  register_program accesses (
    .next(!write || dut.s_axil_awready), .key(dut.engine.model.key[255:0]), .decrypt(dut.engine.model.decrypt),
    .block(dut.engine.model.block), .write, .address(s_axil_awaddr), .word(s_axil_wdata));

  assign aresetn = top.live;
  assign {zeroize, sideload_valid, sideload_len, sideload_key, s_axil_awprot, s_axil_arprot} = '0;
  assign {s_axil_awvalid, s_axil_wvalid, s_axil_wstrb, s_axil_araddr} = {{2{top.live && write}}, 4'hf, register_map::STATUS};
  assign {s_axil_bready, s_axil_rready, m_axis_tready, s_axis_tvalid, s_axis_tlast} = luck[4:0];
  always_ff @(posedge top.clk) s_axil_arvalid <= top.live && (s_axil_arvalid ? !dut.s_axil_arready : luck[5]);

  assign s_axis_tdata = {<<8{dut.engine.model.block}};
  assign s_axis_tkeep = s_axis_tlast && luck[6] ? 16'h001f : 16'hffff;

  modes_witnesses shared ();
  axi_witnesses channels (bench.pins.owed != 0);
  witness handshake_needs_key_and_iv (dut.s_axis_tready);
  witness progress_beat_is_taken (bench.pins.regs.prepared && bench.pins.owed == 0);
  witness quiet_masked_lanes (dut.m_axis_tvalid && dut.m_axis_tkeep != '1);
endmodule
