// Watches the multiplier's unit. If eight of its calls in a row are the eight runs of Algorithm 1 for
// two factors, then by spec/sp800_38d.sv their results add up to the product. That is all that is
// assumed, and it holds whenever `note` and `start` come.
module product_tracker
  import sp800_38a::block;
(
  input logic clk, clear,
  input logic note, start,      // keep the fact on offer; begin to follow the one kept
  input logic is_true,          // the fact: that `product` is `x` times `y`
  input block x, y, product,
  input logic [15:0] digit,     // the unit's ports
  input block v, partial
);
  struct packed {
    logic is_true;
    logic [0:7][15:0] x;
    block y, product;
  } kept, followed;
  logic [3:0] runs;
  block z;

  always_ff @(posedge clk) begin
    if (note) kept <= {is_true, x, y, product};
    if (runs < 8) begin
      followed.is_true <= followed.is_true && digit == followed.x[runs[2:0]] && v == followed.y;
      followed.y <= sp800_38d::advanced(followed.y);
      {runs, z} <= {runs + 1'b1, z ^ partial};
    end
    if (start) {followed, runs, z} <= {kept, 4'd0, 128'd0};
    if (clear) {kept.is_true, followed.is_true, runs} <= {2'b00, 4'd8};
  end

  wire is_whole = followed.is_true && runs == 8;
  always_comb if (top.live && is_whole) assume (z == followed.product);
endmodule
