// An encryptor in lockstep inside a peripheral's proof: what checkers/engine/ shows of one, with
// lockstep.sv. It assumes nothing, and computes no cipher. Its result is anything, and beside the result
// it says which block went in, and whether that was under `key`, which the solver picks. A checker
// that finds the right question there may take the result as FIPS-197's answer.
module lockstep_model #(int LATENCY_128, int LATENCY_192, int LATENCY, int WIPE_STEPS, int KEY_STEPS) (
  input  logic clk, rst_n, zeroize, key_valid, in_valid, out_ready,
  input  logic [1:0] key_len,
  input  logic [255:0] key_data,
  input  logic [127:0] in_data,
  output logic key_ready, in_ready, out_valid,
  output logic [127:0] out_data
);
  logic [257:0] key;  // key_len and key_data
  logic [127:0] anything;
  free #(258, 1) known (key);
  free #(128) choice (anything);

  logic [1:0] size;
  logic key_match;
  logic [0:LATENCY-1] occupied, under_key;
  logic [0:LATENCY-1][127:0] blocks;

  wire clear = !rst_n || zeroize, stall = out_valid && !out_ready;
  lockstep_readiness #(WIPE_STEPS, KEY_STEPS) readiness (.is_empty(occupied == 0), .*);

  assign out_valid = occupied[LATENCY-1];
  assign out_data = out_valid ? anything : '0;

  always_ff @(posedge clk) begin
    if (key_valid && key_ready) {size, key_match} <= {key_len, {key_len, key_data} == key};
    if (!stall) begin
      {occupied, under_key, blocks} <= {occupied >> 1, under_key >> 1, blocks >> 128};
      for (int s = 0; s < 3; s++) begin
        automatic int k = LATENCY - (s == 0 ? LATENCY_128 : s == 1 ? LATENCY_192 : LATENCY);
        if (in_valid && in_ready && size == 2'(s)) {occupied[k], under_key[k], blocks[k]} <= {1'b1, key_match, in_data};
      end
    end
    if (clear) occupied <= '0;
  end

  // What the engine's own proof assumes, its surroundings must provide.
  always_comb if (!top.live) engine_is_reset_first : assert (!rst_n);
endmodule
