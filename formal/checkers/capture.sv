// Keeps what the engine beside it gave for the block that its checker follows, for a miter to
// compare.
module capture #(int BLOCK_BITS = 128, int DATA_WIDTH = 128) (
  output logic whole,
  output logic [BLOCK_BITS-1:0] block
);
  localparam int WIDTH = DATA_WIDTH < BLOCK_BITS ? DATA_WIDTH : BLOCK_BITS, BEATS = BLOCK_BITS / WIDTH;

  logic [0:BEATS-1] seen = '0;
  logic [0:BEATS-1][WIDTH-1:0] beats, result;
  assign {whole, block, result} = {&seen, beats, check.result};

  for (genvar i = 0; i < BEATS; i++) begin : beat
    always_ff @(posedge top.clk)
      if (top.live && check.presented && check.out_beat == i) begin
        seen[i] <= 1;
        beats[i] <= check.out_value[DATA_WIDTH-1-:WIDTH];
      end
    always_comb capture_is_result : assert (seen[i] -> beats[i] == result[i]);
  end
endmodule
