// Quiet output: between results the output is zero, in every share.
module engine_quiet #(int DATA_WIDTH, int SHARES) (
  input logic out_valid,
  input logic [SHARES*DATA_WIDTH-1:0] out_shares
);
  claim quiet_output (!out_valid -> out_shares == 0);
endmodule
