// Puts its checker and its glue on the AXI suite. LATENCY and PATIENCE are its engine's.
module suite_axi_bench #(int LATENCY = 1, int PATIENCE = 0);
  localparam int LONGEST = 7 * LATENCY + 8 * PATIENCE + 104;
  suite_hints::hints hint;
  axi_suite_checker #(.MAX_SILENCE(LONGEST)) pins (hint);
  suite_axi_glue #(LATENCY, PATIENCE, LONGEST) glue (hint);
endmodule
