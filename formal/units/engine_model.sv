// An engine inside a peripheral's proof: every behaviour that checkers/engine/ allows of one with
// a loaded key and whole blocks. It assumes nothing, and computes no cipher. The solver picks one key,
// direction, block and result; the engine is known to map that block to that result, and any other
// to anything. The proof so holds in particular where the result is FIPS-197's, which is what the
// engine's own proof shows for every key and block.
//
// If TOLD, that point is the checker's, and may be another in each cycle. It counts for the block taken
// in that cycle, until the next is taken.
module engine_model #(int KEY_WIDTH = 256, int DATA_WIDTH = 128, int LATENCY = 1, int PATIENCE = 0, bit TOLD = 0) (
  input logic clk, rst_n, zeroize,
  input logic key_valid,
  output logic key_ready,
  input logic [KEY_WIDTH-1:0] key_data,
  input logic [1:0] key_len, block_len = 0,
  input logic in_valid, in_decrypt,
  output logic in_ready,
  input logic [DATA_WIDTH-1:0] in_data,
  output logic out_valid,
  input logic out_ready,
  output logic [DATA_WIDTH-1:0] out_data
);
  logic [KEY_WIDTH+3:0] key;  // block_len, key_len and key_data
  logic decrypt;
  logic [DATA_WIDTH-1:0] block, result;

  logic any_key_ready, any_in_ready, any_out_valid;
  logic [DATA_WIDTH-1:0] any_data;
  free #(3 + DATA_WIDTH) choice ({any_key_ready, any_in_ready, any_out_valid, any_data});

  logic has_key, key_match;
  logic [5:0] in_flight;
  logic [63:0] is_known;  // a bit for each block in flight, newest in bit 0
  logic stalled;          // a result was not taken in the last cycle
  logic [7:0] silence;    // cycles for which the oldest block has shown no result
  logic [7:0] refusals;   // cycles for which an empty engine has refused one offer,
  logic [2:0] last_offer; // which is this

  wire clear = !rst_n || zeroize;
  wire [2:0] offer = {key_valid, in_valid, in_valid && in_decrypt};
  wire owes_answer = in_flight == 0 && (key_valid ? !in_valid : in_valid && has_key);
  wire out_of_patience = owes_answer && offer == last_offer && refusals > PATIENCE;

  assign key_ready = any_key_ready || key_valid && out_of_patience;
  assign in_ready = has_key && (any_in_ready || in_valid && out_of_patience);
  assign out_valid = in_flight != 0 && (any_out_valid || stalled || silence == LATENCY - 1);
  assign out_data = !out_valid ? '0 : is_known[in_flight-1'b1] ? result : any_data;

  wire key_taken = key_valid && key_ready, in_taken = in_valid && in_ready, out_taken = out_valid && out_ready;

  logic is_that_key;
  if (TOLD) begin : told
    logic [KEY_WIDTH+3:0] loaded;
    logic [DATA_WIDTH-1:0] answer;
    assign {key, decrypt, block, answer} = top.bench.pins.core.messages.told;
    assign is_that_key = loaded == key;
    always_ff @(posedge clk) begin
      if (key_taken) loaded <= {block_len, key_len, key_data};
      if (in_taken) result <= answer;
    end
  end else begin : constant
    free #(KEY_WIDTH + 5 + 2 * DATA_WIDTH, 1) known ({key, decrypt, block, result});
    assign is_that_key = key_match;
  end

  always_ff @(posedge clk) begin
    last_offer <= offer;
    if (clear) {has_key, key_match, in_flight, stalled, silence, refusals} <= '0;
    else begin
      if (key_taken) {has_key, key_match} <= {key_len != 3 && block_len != 3, {block_len, key_len, key_data} == key};
      if (in_taken) is_known <= {TOLD ? 63'b0 : is_known[62:0], is_that_key && in_decrypt == decrypt && in_data == block};
      in_flight <= in_flight + 6'(in_taken) - 6'(out_taken);
      stalled <= out_valid && !out_ready;
      silence <= in_flight != 0 && !out_valid ? silence + 1'b1 : '0;
      refusals <= !owes_answer || key_taken || in_taken ? '0 : offer == last_offer ? refusals + 1'b1 : 8'd1;
    end
  end

  // What the engine's own proof assumes, its surroundings must provide.
  always_comb if (!top.live) engine_is_reset_first : assert (!rst_n);

  claim counters_are_bounded (silence < LATENCY && refusals <= PATIENCE + 1 && in_flight != '1
                              && (in_flight == 0 -> silence == 0 && !stalled));
endmodule
