// The register accesses of a witness run, over and over: one that is refused, the set-up, a block in
// ECB and one in CBC, and a zeroize. Where data moves over streams, the block's accesses are refused.
module register_program #(int KEY_WORDS = 8) (
  input logic next,  // the present access ends
  input logic [0:KEY_WORDS-1][31:0] key,
  input logic decrypt,
  input logic [0:3][31:0] block,
  output logic write,
  output logic [7:0] address,
  output logic [31:0] word
);
  import register_map::*;
  localparam int FIRST = 8 + KEY_WORDS, SECOND = FIRST + 12, LAST = SECOND + 9;

  logic [7:0] step = 0;
  always_ff @(posedge top.clk) if (top.live && next) step <= step == LAST ? 0 : step + 1;

  wire [31:0] setting = (KEY_WORDS / 2 - 2) << 8 | decrypt << 4;
  always_comb
    case (step) inside
      0: {write, address, word} = {1'b1, DATA_IN, 32'd0};
      1: {write, address, word} = {1'b1, IRQ_ENABLE, 32'd7};
      2: {write, address, word} = {1'b1, CTRL, setting};
      [4:7]: {write, address, word} = {1'b1, IV, ~block[step%4]};
      [8:FIRST-1]: {write, address, word} = {1'b1, KEY, key[(step-8)%KEY_WORDS]};
      [FIRST:FIRST+3], [SECOND:SECOND+3]: {write, address, word} = {1'b1, DATA_IN, block[step%4]};
      [FIRST+4:FIRST+7], [SECOND+4:SECOND+7]: {write, address, word} = {1'b0, DATA_OUT, 32'd0};
      SECOND - 1: {write, address, word} = {1'b1, CTRL, setting | 32'd1};
      LAST: {write, address, word} = {1'b1, COMMAND, 32'd1};
      default: {write, address, word} = {1'b0, STATUS, 32'd0};
    endcase
endmodule
