// Lockstep: the cycle of every handshake is fixed, stalls or not, so that other registers can move beside
// the engine's. units/lockstep_model.sv relies on just this, Function and Order.
module engine_lockstep #(int LATENCY, int WIPE_STEPS, int KEY_STEPS, int TIME_WIDTH) (
  input logic clk, clear, key_valid, key_ready, in_ready, stall, presented,
  input logic [1:0] key_len,
  input logic [7:0] in_flight,
  input logic [TIME_WIDTH-1:0] age
);
  logic takes_key, takes_block;
  lockstep_readiness #(WIPE_STEPS, KEY_STEPS) readiness (.is_empty(in_flight == 0), .key_ready(takes_key), .in_ready(takes_block), .*);

  claim lockstep_is_ready_in_time (key_ready == takes_key && in_ready == takes_block);
  claim lockstep_stalls_every_block (presented -> age == LATENCY);
endmodule
