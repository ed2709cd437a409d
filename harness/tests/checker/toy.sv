// The engine checker on a toy with byte-wide ports in two shares, whose cipher is block ^ key.
module top (
  input wire clk, rst_n, in_valid, out_ready,
  input wire [7:0] in_data0, in_data1, in_key0, in_key1
);
  logic live = 0;
  always_ff @(posedge clk) live <= 1;
  always_comb if (!live) assume (!rst_n);

  // It takes sixteen beats, and then gives sixteen.
  logic giving;
  logic [3:0] beat;
  logic [0:15][7:0] share0, share1;
  wire in_ready = !giving, out_valid = giving;
  wire [7:0] key_byte = in_key0;
  wire [7:0] mask = 0;
  wire [7:0] out_data0 = (giving ? share0[beat] : 0) ^ mask, out_data1 = (giving ? share1[beat] : 0) ^ mask;
  always_ff @(posedge clk) begin
    if (!giving) {share0[beat], share1[beat]} <= {in_data0 ^ key_byte, in_data1 ^ in_key1};
    if (giving ? out_ready : in_valid) {giving, beat} <= {giving, beat} + 1'b1;
    if (!rst_n) {giving, beat} <= '0;
  end

  wire [0:15][7:0] key, block, result = block ^ key;
  free #(256, 1) choice ({key, block});
  engine_checker #(.LOADED(0), .DATA_WIDTH(8), .SHARES(2), .LATENCY(1), .BLOCKS(1), .CYCLES(32)) check (
    .key, .block, .result, .clk, .rst_n, .in_valid, .in_ready, .in_data0, .in_data1, .in_key0, .in_key1,
    .out_valid, .out_ready, .out_data0, .out_data1);

  claim beats_are_known (check.in_flight == giving && {check.in_beat, check.out_beat} == (giving ? beat : {beat, 4'd0}));
  claim period_is_known (check.timed -> check.elapsed == {!giving, beat} + 1);
  for (genvar i = 0; i < 16; i++) begin : each_byte
    claim holds_result (check.tracked || check.in_match && i < beat -> (share0[i] ^ share1[i]) == result[i]);
  end
endmodule
