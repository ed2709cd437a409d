// Order: there is no result without a block, and the count of blocks never wraps. So the result that
// Function checks is the one at the followed block's own place in the stream.
module engine_order (
  input logic out_valid, tracked,
  input logic [7:0] in_flight, ahead
);
  claim order_invents_nothing (out_valid -> in_flight != 0);
  claim order_counts_blocks (in_flight < 200 && (tracked -> ahead < in_flight));
endmodule
