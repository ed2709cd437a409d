// Handshake: a result stays until it is taken, a block needs a key, and their beats never interleave.
module engine_handshake #(bit LOADED, int DATA_WIDTH, int SHARES, int BEATS, int BEAT_WIDTH) (
  input  logic clk, clear, key_ready, key_taken, in_ready, in_taken, out_valid, stall, in_slot, has_key,
  input  logic [BEAT_WIDTH-1:0] in_beat,
  input  logic [SHARES*DATA_WIDTH-1:0] out_shares,
  output logic was_stalled  // a result was left waiting on the last edge
);
  always_ff @(posedge clk) was_stalled <= stall && !clear;

  // The value of a stalled beat holds because Function fixes it in every cycle. Its shares could still change.
  claim handshake_holds_output (was_stalled -> out_valid);
  if (SHARES > 1) begin : shares
    logic [SHARES*DATA_WIDTH-1:0] offered;
    always_ff @(posedge clk) offered <= out_shares;
    claim handshake_holds_shares (was_stalled -> out_shares == offered);
  end

  claim handshake_needs_key (LOADED && in_slot && !has_key -> !in_ready);
  claim handshake_never_interleaves (BEATS > 1 -> !(key_taken && in_taken) && (in_beat != 0 -> !key_ready));
endmodule
