// Puts its checker and its glue on the bridge from AHB-Lite.
module ahb_to_apb_bench;
  ahb_to_apb_checker pins (
      .pclk(top.pclk), .presetn(top.presetn), .psel(top.psel), .penable(top.penable), .pwrite(top.pwrite),
      .paddr(top.paddr), .pwdata(top.pwdata), .pstrb(top.pstrb), .pprot(top.pprot), .pready(top.pready),
      .prdata(top.prdata), .pslverr(top.pslverr), .hsel(top.hsel), .haddr(top.haddr), .htrans(top.htrans),
      .hwrite(top.hwrite), .hsize(top.hsize), .hprot(top.hprot), .hnonsec(top.hnonsec), .hwdata(top.hwdata),
      .hready(top.hready), .hreadyout(top.hreadyout), .hresp(top.hresp), .hrdata(top.hrdata));
  ahb_to_apb_glue glue ();
endmodule
