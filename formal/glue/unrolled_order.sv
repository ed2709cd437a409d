// Counts the blocks of a pipeline whose levels all move together. Level LEVELS is the output.
// `here` marks the level that the followed block's age implies.
module unrolled_order #(int LEVELS = 10) (input logic [0:LEVELS] occupied, skipped, here);
  // onward[k] is the number of blocks at level k or later. Kept in registers, each count need only
  // be compared with its neighbour, which is far easier on a solver than a sum over all levels.
  wire [7:0] onward[0:LEVELS+1], arriving[0:LEVELS+1];
  assign onward[LEVELS+1] = 0;
  assign arriving[0] = check.in_flight + 8'(check.enters);

  for (genvar k = 0; k <= LEVELS; k++) begin : level
    logic [7:0] count;
    always_ff @(posedge top.clk)
      if (check.clear) count <= 0;
      else if (!check.stall) count <= arriving[k] - 8'(check.leaves);
    assign onward[k] = count;
    assign arriving[k+1] = skipped[k] ? arriving[k] : count;

    claim counted (count == onward[k+1] + 8'(occupied[k]) && count <= LEVELS + 1 - k);
    claim in_turn (here[k] -> occupied[k] && check.ahead == onward[k+1]);
  end

  claim all_counted (onward[0] == check.in_flight);
  claim skipped_is_empty ((skipped & occupied) == 0);
  claim followed_is_somewhere (check.tracked -> here != 0);
endmodule
