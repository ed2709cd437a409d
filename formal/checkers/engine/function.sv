// Function: each beat of the followed block's result is the trace's. A short block is left-aligned.
module engine_function #(int BLOCK_BITS, int DATA_WIDTH, int BEATS, int BEAT_WIDTH) (
  input logic [BLOCK_BITS-1:0] result,
  input logic presented,
  input logic [BEAT_WIDTH-1:0] out_beat,
  input logic [DATA_WIDTH-1:0] out_value
);
  logic [DATA_WIDTH-1:0] expected;
  if (BEATS > 1) begin : in_beats
    wire [0:BEATS-1][DATA_WIDTH-1:0] of_result = result;
    assign expected = of_result[out_beat];
  end else begin : whole
    assign expected = DATA_WIDTH'(result) << (DATA_WIDTH - BLOCK_BITS);
  end

  claim function_is_fips197 (presented -> out_value == expected);
endmodule
