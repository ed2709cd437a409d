// What the design tells the suite's checkers. None of it is taken on trust: whatever it says, the claims
// mean the same, and it decides only whether they can be proved.
package suite_hints;
  typedef struct packed {
    logic working;            // STATUS.BUSY
    logic holding;            // a result is on offer,
    suite_terms::result shown;  // and is this
    logic [1:0] question;     // what the engine is asked now: cipher_input 0 or 1, or else the zero block
    logic factor;             // and which product is wanted next
    logic note, start;        // see product.sv
  } hints;
endpackage

// spec/suite.sv over a stream of pieces: the results come in order, and each is the standard's.
//
// The solver picks the answers to a piece's questions as the piece is taken. The engine's model is
// told them one at a time, and gives that answer if it is asked that question under that key, and
// anything otherwise. So the claims hold in particular where the answers are FIPS-197's, which is what the
// engine's own proof shows of it. The products are treated likewise.
module suite_messages
  import sp800_38a::block, suite_terms::*, suite_hints::*;
#(bit STREAMS = 0, int MAX_SILENCE = 0) (  // cycles of work in which no piece is taken and no result offered
  input logic clk, clear,
  input hints hint,
  input settings how,
  input logic [257:0] key, tweak_key,  // each with its length
  input logic equal_keys,
  input logic rekeyed,  // `key` may change on this edge
  input logic amends,   // software sets the state,
  input state amended,  // to this

  input logic in_taken,
  input piece in,
  input logic out_valid, out_taken,

  output state now,
  output logic [2:0] owed
);
  // The newest piece is kept, with the state before it, for as long as the design works.
  logic pending, fresh;
  state earlier;
  piece given;
  answers picked, held, known;
  free #($bits(answers)) pick_answers (picked);

  wire step made = suite_rules::suite_step(STREAMS, how, equal_keys, earlier, given, known);
  assign now = pending ? made.after : earlier;

  // A function of the same arguments has the same value. A solver is slow to see that, and is told.
  localparam int ARGUMENT_BITS = $bits({how, equal_keys, earlier, given, known});
  wire [ARGUMENT_BITS-1:0] arguments = {how, equal_keys, earlier, given, known};
  logic [ARGUMENT_BITS-1:0] last_arguments;
  step last_made;
  always_ff @(posedge clk) {last_arguments, last_made} <= {arguments, made};
  always_comb if (top.live && arguments == last_arguments) assume (made == last_made);

`ifdef ABSTRACT
  assign known = held;
`else
  // A simulated run has the real multiplier, and so must have the true products.
  assign known = {held.of_zero, held.cipher, sp800_38d::product(held.of_zero, made.factor[0]),
                  sp800_38d::product(held.of_zero, made.factor[1])};
`endif

  always_ff @(posedge clk) begin
    {pending, fresh} <= {in_taken || pending && hint.working, in_taken};
    if (in_taken || !hint.working) earlier <= amends ? amended : now;
    if (in_taken) {given, held.cipher, held.product} <= {in, picked.cipher, picked.product};
    if (rekeyed || clear) held.of_zero <= picked.of_zero;
    if (clear) {pending, fresh, earlier} <= '0;
  end

  // What units/engine_model.sv is told.
  wire [516:0] told = pending && hint.question < 2
    ? {2'b0, made.by_tweak_key ? tweak_key : key, made.inverse, made.cipher_input[hint.question[0]], known.cipher[hint.question[0]]}
    : {2'b0, key, 1'b0, 128'b0, known.of_zero};

  product_tracker products (
    .clk, .clear, .note(hint.note), .start(hint.start),
    .is_true(pending), .x(known.of_zero), .y(made.factor[hint.factor]), .product(known.product[hint.factor]),
    .digit(dut.path_multiplier.model.digit), .v(dut.path_multiplier.model.v), .partial(dut.path_multiplier.model.y));

  // A piece's results join the queue in the cycle after it is taken. The solver picks one to follow.
  logic [2:0] queued, ahead;
  logic tracked, pick, second;
  result expected;
  free pick_piece (pick);
  free pick_result (second);
  assign owed = queued + (fresh ? 3'(made.results) : '0);
  wire which = second && made.results == 2;
  wire presented = tracked && ahead == 0 && out_valid;

  logic [15:0] silence;
  logic stalled;
  result was_shown;
  always_ff @(posedge clk) begin
    queued <= owed - 3'(out_taken);
    if (!tracked && fresh && made.results != 0 && pick)
      {tracked, ahead, expected} <= {1'b1, queued - 3'(out_taken) + 3'(which), made.out[which]};
    else if (out_taken) {tracked, ahead} <= {tracked && !presented, ahead - 1'b1};

    silence <= (hint.working || owed != 0) && !out_valid && !in_taken ? silence + 1'b1 : '0;
    {stalled, was_shown} <= {out_valid && !out_taken, hint.shown};
    if (clear) {queued, tracked, silence, stalled} <= '0;
  end

  claim function_is_the_standards (presented -> hint.shown.data == expected.data);
  claim function_judges_rightly (presented -> {hint.shown.wrong, hint.shown.ragged} == {expected.wrong, expected.ragged});
  claim function_keeps_framing (presented -> {hint.shown.keep, hint.shown.last, hint.shown.closes}
                                             == {expected.keep, expected.last, expected.closes});
  claim order_invents_nothing (out_valid -> queued != 0);
  claim order_counts_results (queued <= 4 && owed <= 4 && (tracked -> ahead < queued));
  claim order_settings_wait (amends || rekeyed -> !hint.working && !in_taken);
  claim handshake_holds_output (stalled -> out_valid && hint.shown == was_shown);
  claim progress_work_ends (silence <= MAX_SILENCE);
  claim busy_only_in_a_message (hint.working -> now.at != 0 || owed != 0);
endmodule
