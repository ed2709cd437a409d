// Puts its checker and its glue on an AXI peripheral. CAPACITY is its mode unit's, and the rest its engine's.
module modes_axi_bench #(int CAPACITY = 1, int LATENCY = 1, int PATIENCE = 0);
  axi_peripheral_checker #(.MAX_WAIT(PATIENCE + 3), .MAX_SILENCE(2 * (PATIENCE + 2) + LATENCY)) pins ();
  modes_axi_glue #(CAPACITY, LATENCY, PATIENCE) glue ();
endmodule
