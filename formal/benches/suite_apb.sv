// Puts its checker and its glue on the APB suite. LATENCY and PATIENCE are its engine's.
module suite_apb_bench #(int LATENCY = 1, int PATIENCE = 0);
  localparam int LONGEST = 7 * LATENCY + 8 * PATIENCE + 104;
  suite_hints::hints hint;
  apb_suite_checker #(.MAX_WAIT(LONGEST)) pins (hint);
  suite_apb_glue #(LATENCY, PATIENCE, LONGEST) glue (hint);
endmodule
