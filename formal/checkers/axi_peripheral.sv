// What the AXI peripherals promise at their pins: the rules of AXI4-Lite and AXI4-Stream, the register
// map, and SP 800-38A from one stream to the other, for any order of accesses and any stalls.
module axi_peripheral_checker
  import sp800_38a::*, beats::*;
#(int MAX_WAIT = 0, int MAX_SILENCE = 0);
  logic writes, reads, refused, irq, arrives, leaves;
  logic [31:0] read_data;
  logic [7:0] owed;
  block chain;

  axi_lite_checker #(.MAX_WAIT(MAX_WAIT)) lite (
    .aclk(top.clk), .aresetn(dut.aresetn),
    .awvalid(dut.s_axil_awvalid), .awready(dut.s_axil_awready), .awaddr(dut.s_axil_awaddr), .awprot(dut.s_axil_awprot),
    .wvalid(dut.s_axil_wvalid), .wready(dut.s_axil_wready), .wdata(dut.s_axil_wdata), .wstrb(dut.s_axil_wstrb),
    .bvalid(dut.s_axil_bvalid), .bready(dut.s_axil_bready), .bresp(dut.s_axil_bresp),
    .arvalid(dut.s_axil_arvalid), .arready(dut.s_axil_arready), .araddr(dut.s_axil_araddr), .arprot(dut.s_axil_arprot),
    .rvalid(dut.s_axil_rvalid), .rready(dut.s_axil_rready), .rdata(dut.s_axil_rdata), .rresp(dut.s_axil_rresp),
    .writes, .reads, .error(refused), .data(read_data));

  // Lane 0 carries byte 0.
  function automatic beat on_lanes(block data, logic [15:0] keep, logic last, logic user);
    for (int i = 0; i < 16; i++) {on_lanes.data[127-8*i-:8], on_lanes.keep[15-i]} = {data[8*i+:8], keep[i]};
    {on_lanes.last, on_lanes.ragged} = {last, user};
  endfunction

  // Nothing is assumed of the input stream: its source may even withdraw a beat.
  wire beat in = on_lanes(dut.s_axis_tdata, dut.s_axis_tkeep, dut.s_axis_tlast, 1'b0);
  wire beat out = on_lanes(dut.m_axis_tdata, dut.m_axis_tkeep, dut.m_axis_tlast, dut.m_axis_tuser);
  assign arrives = dut.s_axis_tvalid && dut.s_axis_tready;
  axi_channel #(146) results (top.clk, dut.aresetn, dut.m_axis_tvalid, dut.m_axis_tready, out, leaves);

  logic in_message;
  logic outlived;  // the beat on offer was there before a wipe
  always_ff @(posedge top.clk) begin
    in_message <= !regs.clear && (arrives ? !in.last : in_message);
    outlived <= dut.aresetn && dut.m_axis_tvalid && !leaves && (regs.clear || outlived);
  end

  wire may_chain = regs.chained && (in.keep == '1 || in.keep == '0);
  register_model #(.DEPTH(0)) regs (
    .clk(top.clk), .rst_n(dut.aresetn), .zeroize(dut.zeroize),
    .sideload_valid(dut.sideload_valid), .sideload_len(dut.sideload_len), .sideload_key(dut.sideload_key),
    .ends(writes || reads), .write(writes), .address(writes ? dut.s_axil_awaddr : dut.s_axil_araddr),
    .word(dut.s_axil_wdata), .strobes(dut.s_axil_wstrb), .refused, .read_data,
    .owed, .chain, .busy(in_message || outlived), .readable(1'b0),
    .arriving(arrives), .iv_spent(arrives && in.last && regs.op.mode != ECB && !may_chain),
    .done(leaves && out.last), .ragged(arrives && modes.given.ragged), .was_done(1'b0), .irq);

  modes_checker #(.MAX_SILENCE(MAX_SILENCE)) modes (
    .clk(top.clk), .clear(regs.clear),
    .known_key({2'b0, regs.key_size, regs.key} == dut.engine.model.key), .known_inverse(dut.engine.model.decrypt),
    .known_input(dut.engine.model.block), .known_output(dut.engine.model.result),
    .op(regs.op), .iv_written(regs.iv_written), .iv(regs.whole), .in_taken(arrives), .in,
    .out_valid(dut.m_axis_tvalid && !outlived), .out_taken(leaves && !outlived), .out, .visible('1), .owed, .chain);

  claim handshake_needs_key_and_iv (dut.s_axis_tready -> regs.prepared);
  claim progress_beat_is_taken (regs.prepared && owed == 0 -> dut.s_axis_tready);
  claim quiet_masked_lanes (out.data == kept(out.keep, out.data));
  claim interrupt_follows_registers (dut.irq == irq);
endmodule
