// Puts its checker and its glue on the bridge from Wishbone.
module wishbone_to_apb_bench;
  wishbone_to_apb_checker pins (
      .pclk(top.pclk), .presetn(top.presetn), .psel(top.psel), .penable(top.penable), .pwrite(top.pwrite),
      .paddr(top.paddr), .pwdata(top.pwdata), .pstrb(top.pstrb), .pprot(top.pprot), .pready(top.pready),
      .prdata(top.prdata), .pslverr(top.pslverr), .wb_cyc_i(top.wb_cyc_i), .wb_stb_i(top.wb_stb_i),
      .wb_we_i(top.wb_we_i), .wb_adr_i(top.wb_adr_i), .wb_sel_i(top.wb_sel_i), .wb_tga_i(top.wb_tga_i),
      .wb_dat_i(top.wb_dat_i), .wb_dat_o(top.wb_dat_o), .wb_ack_o(top.wb_ack_o), .wb_err_o(top.wb_err_o));
  wishbone_to_apb_glue glue ();
endmodule
