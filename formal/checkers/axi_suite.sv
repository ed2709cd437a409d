// What the AXI suite promises at its pins: the rules of AXI4-Lite and AXI4-Stream, the register map, and
// the ten modes from one stream to the other, for any order of accesses and any stalls.
module axi_suite_checker
  import suite_terms::*, suite_hints::*;
#(int MAX_SILENCE = 0) (input hints hint);
  logic writes, reads, refused, leaves;
  logic [31:0] read_data;

  axi_lite_checker #(.MAX_WAIT(1)) lite (
    .aclk(top.clk), .aresetn(dut.aresetn),
    .awvalid(dut.s_axil_awvalid), .awready(dut.s_axil_awready), .awaddr(dut.s_axil_awaddr), .awprot(dut.s_axil_awprot),
    .wvalid(dut.s_axil_wvalid), .wready(dut.s_axil_wready), .wdata(dut.s_axil_wdata), .wstrb(dut.s_axil_wstrb),
    .bvalid(dut.s_axil_bvalid), .bready(dut.s_axil_bready), .bresp(dut.s_axil_bresp),
    .arvalid(dut.s_axil_arvalid), .arready(dut.s_axil_arready), .araddr(dut.s_axil_araddr), .arprot(dut.s_axil_arprot),
    .rvalid(dut.s_axil_rvalid), .rready(dut.s_axil_rready), .rdata(dut.s_axil_rdata), .rresp(dut.s_axil_rresp),
    .writes, .reads, .error(refused), .data(read_data));

  // Lane 0 carries byte 0. Nothing is assumed of the input stream: its source may even withdraw a beat.
  wire [127:0] in_bytes = {<<8{dut.s_axis_tdata}}, out_bytes = {<<8{dut.m_axis_tdata}};
  wire [15:0] in_lanes = {<<{dut.s_axis_tkeep}}, out_lanes = {<<{dut.m_axis_tkeep}};
  piece in;
  always_comb begin
    {in.bytes, in.gapped, in.last} = {5'd0, 1'b1, dut.s_axis_tlast};
    for (int bytes = 0; bytes <= 16; bytes++) if (in_lanes == lanes_of(5'(bytes))) {in.bytes, in.gapped} = {5'(bytes), 1'b0};
    in.data = first_bytes(in.bytes, in_bytes);
  end

  wire [145:0] out = {out_bytes, out_lanes, dut.m_axis_tlast, dut.m_axis_tuser};
  axi_channel #(146) results (top.clk, dut.aresetn, dut.m_axis_tvalid, dut.m_axis_tready, out, leaves);

  logic outlived;  // the beat on offer was there before a wipe
  always_ff @(posedge top.clk) outlived <= dut.aresetn && dut.m_axis_tvalid && !leaves && (core.regs.clear || outlived);

  suite_core #(.DEPTH(0), .MAX_SILENCE(MAX_SILENCE)) core (
    .hint, .rst_n(dut.aresetn), .ends(writes || reads), .write(writes), .address(writes ? dut.s_axil_awaddr : dut.s_axil_araddr),
    .word(dut.s_axil_wdata), .strobes(dut.s_axil_wstrb), .protection(writes ? dut.s_axil_awprot : dut.s_axil_arprot),
    .refused, .read_data, .outlived, .arrives(dut.s_axis_tvalid && dut.s_axis_tready), .in,
    .leaves, .done(leaves && hint.shown.closes), .was_done(1'b0));

  claim result_is_on_the_stream (dut.m_axis_tvalid == hint.holding
    && out == {hint.shown.data, hint.shown.keep, hint.shown.last, hint.shown.ragged || hint.shown.wrong});
  claim handshake_needs_key_and_iv (dut.s_axis_tready -> core.regs.prepared);
  claim progress_beat_is_taken (core.regs.prepared && !hint.working -> dut.s_axis_tready);
endmodule
