// One four-phase handshake with a host that is free to move its request in any cycle. That covers
// metastability too: a first flip-flop that resolves late is a request that came a cycle later.
module four_phase_checker #(
  int WIDTH = 1,    // of the host's data
  int PATIENCE = 3  // the most edges from a request that is due to its acknowledge
) (
  input  logic clk, rst_n, req, ack,
  input  logic [WIDTH-1:0] data,
  input  logic due,               // the processor has no reason to keep the request waiting
  output logic done,              // the acknowledge has just risen
  output logic [WIDTH-1:0] given  // the data of the cycle before
);
  logic [1:3] earlier;  // the request, this many cycles ago
  logic was_ack;
  logic [3:0] waited;

  always_ff @(posedge clk) begin
    given <= data;
    if (!rst_n) {earlier, was_ack, waited} <= '0;
    else begin
      earlier <= {req, earlier[1:2]};
      was_ack <= ack;
      waited <= req && !ack && due ? waited + 1 : 0;
    end
  end
  assign done = ack && !was_ack;

  // The host's rules. Its data may still be settling at the edge that first samples a request,
  // and may change as soon as the acknowledge rises.
  always_comb if (top.live && rst_n) begin
    if (req != earlier[1]) assume (req != ack);
    if (req && !ack && earlier[1] && earlier[2]) assume (data == given);
  end

  claim handshake_answers_a_synchronized_request (done -> earlier == '1);
  claim handshake_follows_the_request_down (was_ack -> ack == earlier[3]);
  claim progress_request_is_answered (waited < PATIENCE || waited == PATIENCE && ack);

  claim phases_are_in_order (earlier[1] != earlier[2] -> ack == earlier[2]);
  claim wait_is_for_a_request ((waited >= 1 -> earlier[1]) && (waited >= 2 -> earlier[2]) && (waited >= 3 -> earlier[3]));
endmodule
