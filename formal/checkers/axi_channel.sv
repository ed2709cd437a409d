// The handshake rule of any AXI channel: valid is low after reset, and once high it stays high, with
// the same payload, until it meets ready. Assumed of a channel INTO the design; asserted of one out of
// it, together with a payload of zero while valid is low.
module axi_channel #(int WIDTH = 1, bit INTO = 0) (
  input logic aclk, aresetn, valid, ready,
  input logic [WIDTH-1:0] payload,
  output logic moves  // a transfer takes place on this edge
);
  logic stalled, was_reset;
  logic [WIDTH-1:0] held;
  always_ff @(posedge aclk) {stalled, was_reset, held} <= {aresetn && valid && !ready, !aresetn, payload};

  assign moves = aresetn && valid && ready;
  wire holds = stalled -> valid && payload == held;

  if (INTO) begin : source
    always_comb if (top.live && aresetn) assume (holds);
  end else begin : sink
    claim handshake_holds_output (holds);
    claim handshake_starts_idle (was_reset -> !valid);
    claim quiet_output (!valid -> payload == 0);
  end
endmodule
