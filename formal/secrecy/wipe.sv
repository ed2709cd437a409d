// The course of a wipe. The first cycle ends with the last edge of a zeroize or a reset, and the
// copies may be in any states in it, the middle of an earlier wipe included.
module wipe_timer #(int CYCLES = 1) (
  input  logic copies_differ,
  output logic wiped,              // CYCLES edges have passed
  output logic secrets_were_there  // and the copies began with different contents
);
  logic [15:0] cycle = 0;
  logic differed;
  always_ff @(posedge top.clk) begin
    cycle <= cycle + 1;
    if (!top.live) differed <= copies_differ;
  end
  assign wiped = cycle == CYCLES;
  assign secrets_were_there = wiped && differed;
endmodule

// An engine inside a peripheral has proofs of its own that it is wiped. They ask that it be told
// to on the first edge, and then be left alone with the same inputs in both copies.
module engine_wipe (input logic told, left_alone, same_inputs, output logic served);
  logic so_far;
  assign served = so_far && left_alone && same_inputs;
  always_ff @(posedge top.clk) so_far <= top.live ? served : told;
endmodule
