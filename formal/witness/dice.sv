// Pseudo-random bits for a simulated run: the same in every run, and new in each cycle unless CONSTANT.
module dice #(int WIDTH = 32, bit CONSTANT = 0, int SEED = 0) (output logic [WIDTH-1:0] value);
  localparam int WORDS = (WIDTH + 31) / 32;

  function automatic logic [32*WORDS-1:0] pattern();
    logic [31:0] word = WIDTH + SEED;
    for (int i = -3; i < WORDS; i++) begin
      word = (word ^ word >> 15) * 32'h2c1b3c6d + 32'h9e3779b9;
      if (i >= 0) pattern[32*i+:32] = word;
    end
  endfunction
  localparam logic [32*WORDS-1:0] PATTERN = pattern();

  if (CONSTANT) begin : once
    assign value = WIDTH'(PATTERN);
  end else begin : anew
    // Marsaglia's xorshift
    logic [31:0] now = PATTERN[31:0] | 1;
    wire [31:0] a = now ^ now << 13, b = a ^ a >> 17;
    always_ff @(posedge top.clk) now <= b ^ b << 5;
    assign value = WIDTH'({WORDS{now}} ^ PATTERN);
  end
endmodule
