// Beats as a peripheral's pins carry them, byte 0 most significant, and the rule for short ones.
package beats;
  import sp800_38a::*;

  typedef struct packed {
    block data;
    logic [15:0] keep;
    logic last, ragged;
  } beat;

  function automatic block kept(logic [15:0] keep, block data);
    for (int i = 0; i < 16; i++) kept[8*i+:8] = keep[i] ? data[8*i+:8] : 8'h00;
  endfunction

  // What a beat stands for: its kept bytes, or nothing and an error if the mode does not allow them.
  function automatic beat meaning(operation op, beat given);
    logic allowed = given.keep == '1 || given.last && given.keep == 0;
    logic [15:0] keep;
    for (int bytes = 1; bytes < 16; bytes++)
      allowed |= given.last && op.mode != ECB && op.mode != CBC && given.keep == ~(16'hffff >> bytes);
    keep = allowed ? given.keep : '0;
    return {kept(keep, given.data), keep, given.last, !allowed};
  endfunction
endpackage

// SP 800-38A over a stream of beats: one comes out for each that goes in, in order, and is the mode's
// output for it. The solver picks the beat to follow, and its chaining value is made from the beats
// before it as the pins showed them; so, by induction on the beats, whole messages are right.
//
// The cipher is known at one point, which the solver also picks: see units/engine_model.sv. The
// operation, the key and the IV may change only while no beat is owed.
module modes_checker
  import sp800_38a::*, beats::*;
#(int MAX_SILENCE = 0) (  // cycles for which a beat is owed and none is offered
  input logic clk, clear,
  input logic known_key, known_inverse,  // the key in force is the known one; the known direction
  input block known_input, known_output,

  input operation op,
  input logic iv_written,
  input block iv,
  input logic in_taken,
  input beat in,
  input logic out_valid, out_taken,
  input beat out,
  input logic [15:0] visible,  // the bytes of out.data that the pins have shown

  output logic [7:0] owed,     // beats in, less beats out
  output block chain           // the chaining value, while none is owed
);
  wire beat given = meaning(op, in);

  // The two shares of the chaining value. They merge when nothing is owed, as the mode may then change.
  block last_in_share, last_out_share;
  assign chain = last_in_share ^ last_out_share;
  wire block in_share = owed == 0 ? chain : last_in_share;
  wire block out_share = owed == 0 ? '0 : last_out_share;

  logic pick, tracked;
  logic [7:0] ahead;
  beat followed;
  block followed_share;
  free choice (pick);
  wire presented = tracked && ahead == 0 && out_valid;

  always_ff @(posedge clk)
    if (clear) {owed, tracked, last_in_share, last_out_share} <= '0;
    else begin
      owed <= owed + 8'(in_taken) - 8'(out_taken);
      last_in_share <= iv_written ? iv
                     : in_taken && given.keep != 0 ? next_chain_from_input(op, in_share, given.data) : in_share;
      last_out_share <= out_taken && out.keep != 0 && next_chain_has_output(op) ? out.data : out_share;

      if (in_taken && pick && !tracked) begin
        {tracked, ahead} <= {1'b1, owed - 8'(out_taken)};
        {followed, followed_share} <= {given, in_share};
      end else if (out_taken) begin
        if (presented) tracked <= 0;
        ahead <= ahead - 1'b1;
      end
    end

  // Whether the followed beat's result is known if this is its chaining value, and what it then is.
  function automatic logic is_known(block its_chain);
    return known_key && uses_inverse(op) == known_inverse && cipher_input(op, its_chain, followed.data) == known_input;
  endfunction

  function automatic block expected(block its_chain);
    return kept(followed.keep, output_text(op, its_chain, followed.data, known_output));
  endfunction

  logic [15:0] silence;
  logic stalled;
  always_ff @(posedge clk) begin
    silence <= !clear && owed != 0 && !out_valid ? silence + 1'b1 : '0;
    stalled <= !clear && out_valid && !out_taken;
  end

  wire block followed_chain = followed_share ^ out_share;

  claim function_is_sp800_38a (presented && is_known(followed_chain)
                               -> kept(visible, out.data) == kept(visible, expected(followed_chain)));
  claim function_keeps_framing (presented -> {out.keep, out.last, out.ragged} == {followed.keep, followed.last, followed.ragged});
  claim order_invents_nothing (out_valid -> owed != 0);
  claim order_counts_beats (owed < 200 && (tracked -> ahead < owed));
  claim order_settings_wait (iv_written -> owed == 0 && !in_taken);
  claim handshake_holds_output (stalled -> out_valid);
  claim progress_result_comes (silence <= MAX_SILENCE);
endmodule
