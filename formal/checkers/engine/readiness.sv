// When an engine in lockstep is ready. A wipe takes WIPE_STEPS cycles. A key is taken at any other time,
// and is ready for blocks once the engine has been empty for KEY_STEPS cycles.
module lockstep_readiness #(int WIPE_STEPS, int KEY_STEPS) (
  input  logic clk, clear, key_valid, is_empty, stall,
  input  logic [1:0] key_len,
  output logic key_ready, in_ready
);
  localparam logic [1:0] WIPING = 0, ABSENT = 1, EXPANDING = 2, READY = 3;
  logic [1:0] status;
  logic [7:0] done;

  assign key_ready = status != WIPING;
  assign in_ready = status == READY && !stall;

  always_ff @(posedge clk)
    if (clear) {status, done} <= {WIPING, 8'd0};
    else if (status == WIPING) {status, done} <= done == WIPE_STEPS - 1 ? {ABSENT, 8'd0} : {WIPING, done + 8'd1};
    else if (key_valid) {status, done} <= {key_len == 3 ? ABSENT : EXPANDING, 8'd0};
    else if (status == EXPANDING && is_empty) {status, done} <= done == KEY_STEPS - 1 ? {READY, 8'd0} : {EXPANDING, done + 8'd1};
endmodule
