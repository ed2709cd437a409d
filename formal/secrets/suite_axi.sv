// What is secret on the AXI suite. secrecy/copies.sv explains the names, and axi.sv what AXI makes a wipe wait for.
module suite_axi_secrets #(bit BY_RESET = 0);
  import register_map::*;

  wire s_axil_wdata_is_secret = a.s_axil_awaddr inside {KEY, IV, [CONTEXT_0:CONTEXT_7]};

  logic s_axil_rdata_is_secret;
  always_ff @(posedge top.clk)
    if (a.s_axil_arready)
      s_axil_rdata_is_secret <= a.s_axil_araddr inside {[IV_OUT_0:IV_OUT_3], OUTCOME, [CONTEXT_0:CONTEXT_7]};

  wire has_rights = !(a.demands[0] && a.s_axil_awprot[1]) && !(a.demands[1] && !a.s_axil_awprot[0]);
  wire written = a.s_axil_awready && a.s_axil_wstrb == '1 && has_rights;
  wire wipe = a.zeroize || written && a.s_axil_awaddr == COMMAND && a.s_axil_wdata[0];

  logic old_beat = !BY_RESET, old_reply = !BY_RESET;
  always_ff @(posedge top.clk) begin
    if (!a.m_axis_tvalid || a.m_axis_tready) old_beat <= 0;
    if ((top.live || !a.s_axil_arready) && (!a.s_axil_rvalid || a.s_axil_rready)) old_reply <= 0;
  end
  wire front_out_offered_is_held = old_beat;
  wire lite_readResponse_is_held = old_reply || !a.s_axil_rvalid;

  localparam logic [33:0] lite_readResponse_public_bits = {2'b11, 32'b0};
  localparam logic [18:0] front_out_offered_public_bits = '1;
endmodule
