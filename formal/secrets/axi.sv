// What is secret on the AXI peripherals. secrecy/copies.sv explains the names.
module axi_secrets #(bit BY_RESET = 0);
  import register_map::*;

  wire s_axil_wdata_is_secret = a.s_axil_awaddr inside {KEY, IV};

  logic s_axil_rdata_is_secret;
  always_ff @(posedge top.clk)
    if (a.s_axil_arready)
      s_axil_rdata_is_secret <= a.s_axil_araddr inside {IV_OUT_0, IV_OUT_1, IV_OUT_2, IV_OUT_3};

  wire written = a.s_axil_awready && a.s_axil_wstrb == '1;
  wire wipe = a.zeroize || written && a.s_axil_awaddr == COMMAND && a.s_axil_wdata[0];

  // AXI does not let a source withdraw, except at a reset. A beat on offer at the zeroize, and the
  // reply to a read accepted up to its edge, stay until they are taken.
  logic old_beat = !BY_RESET, old_reply = !BY_RESET;
  always_ff @(posedge top.clk) begin
    if (!a.m_axis_tvalid || a.m_axis_tready) old_beat <= 0;
    if ((top.live || !a.s_axil_arready) && (!a.s_axil_rvalid || a.s_axil_rready)) old_reply <= 0;
  end
  wire path_out_offered_is_held = old_beat;
  // With no reply, Quiet output shows that its register, which is the pins, holds zero.
  wire lite_readResponse_is_held = old_reply || !a.s_axil_rvalid;

  // A reply's valid and error bits; and beside each block, its byte lanes and whether it ends a message.
  localparam logic [33:0] lite_readResponse_public_bits = {2'b11, 32'b0};
  localparam logic [17:0] path_out_offered_public_bits = '1, path_out_spare_public_bits = '1;
  localparam logic [17:0] unit_entry_public_bits = '1;
  localparam logic [64*146-1:0] unit_masks_public_bits = {64{146'h3ffff}};
endmodule
