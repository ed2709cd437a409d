// Puts its checker and its glue on the five-mode APB peripheral. LATENCY and PATIENCE are its engine's.
module modes_apb_bench #(int LATENCY = 1, int PATIENCE = 0);
  apb_peripheral_checker #(.MAX_WAIT(2 * (PATIENCE + 2) + LATENCY)) pins (dut.path_readable);
  modes_apb_glue #(LATENCY, PATIENCE) glue ();
endmodule
