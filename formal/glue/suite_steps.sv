// Ties the suite's sequencer to `pins.core.messages`: between beats the datapath holds the standard's
// state, and within one it holds what bsv/suite/Programs.bsv has made of it so far. From oldest to
// newest, the results owed are in the front end, in the retiring stage, and yet to be issued.
module suite_step_ties
  import sp800_38a::block, suite_terms::*, suite_hints::*;
#(int LATENCY = 1, int PATIENCE = 0, int LONGEST = 0) (
  input logic holding, outlived,
  input result shown,
  output hints hint,
  output logic [15:0] time_left
);
  block chain, nonce, hash_key;
  logic emits, awaits, hashing, retiring, multiplies;
  result staged;
  suite_stage stage (holding, chain, nonce, hash_key, emits, awaits, hashing, retiring, multiplies, staged);
  suite_control_ties control ();

  wire settings how = pins.core.regs.how;
  wire state earlier = pins.core.messages.earlier;
  wire piece given = pins.core.messages.given;
  wire answers known = pins.core.messages.known;

  wire step made = pins.core.messages.last_made;
  wire fresh = pins.core.messages.fresh, pending = pins.core.messages.pending;
  claim step_is_steady (pending && !fresh -> made == pins.core.messages.made);

  wire entered = dut.sequencer_entered, has_hash_key = dut.sequencer_hashKeyMade;
  wire [2:0] done = dut.sequencer_done;
  wire [1:0] segment = earlier.at.segment;
  wire is_gcm = how.scheme inside {GCM, GMAC};
  wire keyed = dut.sequencer_loaded[pins.core.regs.slot ^ (how.scheme == XTS && segment == OPENING)];

  wire asks_for_zero = is_gcm && !has_hash_key || how.scheme == CMAC && done == 1;
  wire asks_again = how.scheme == CCM && segment != OPENING && done == 1;
  assign hint = {entered || dut.path_occupied || dut.path_turn != 0, holding, shown, asks_for_zero, asks_again && !asks_for_zero,
                 done == 1, !dut.path_occupied || retiring, retiring && multiplies};

  // ---- The beat, and where its message stands
  claim beat_is_entered (entered ? pending && dut.sequencer_shape == {given.bytes, given.gapped, given.last}
                                   && given.bytes <= 16 && given.data == first_bytes(given.bytes, given.data)
                                 : done == 0);
  claim beat_is_held (entered && !given.gapped -> dut.sequencer_entry == given.data);
  claim beat_is_fresh (fresh -> entered && done == 0);

  wire state standing = entered || !pending ? earlier : made.after;
  claim same_position ({dut.sequencer_place, dut.sequencer_declared} == {standing.at, standing.text_bytes, standing.aad_bytes});
  claim position_suits_mode (suite_rules::has_segment(how.scheme, standing.at.segment) && (how.scheme == CHAINED -> standing.at[61:0] == 0));
  claim last_step_has_a_result (!entered && hint.working && standing.at == 0 -> emits && !multiplies);

  // ---- The steps that it has had
  wire is_short_iv = earlier.at.count == 0 && given.bytes == 12;
  wire is_stolen_from = how.scheme == XTS && segment == TEXT && made.results == 0;
  wire masks_tag = is_gcm && segment == TAG && done == 1;
  logic [2:0] steps;
  block chain_so_far, nonce_so_far;
  always_comb begin
    {steps, chain_so_far, nonce_so_far} = {3'd1, earlier.chain, earlier.nonce};
    case (how.scheme)
      GCM, GMAC: begin
        steps = segment == TAG ? 2 : segment == OPENING && given.last && !is_short_iv ? 3 : 1;
        chain_so_far = done == 2 ? known.product[1] : given.bytes != 0 ? known.product[0] : earlier.chain;
      end
      CCM: begin
        if (segment == OPENING || segment == TEXT && given.bytes != 0) steps = 2;
        if (segment == AAD && earlier.aad_bytes != 0 && given.last && given.bytes > (earlier.aad_bytes >= 'hff00 ? 10 : 14)) steps = 2;
        if (segment == OPENING) nonce_so_far = made.after.nonce;
        else chain_so_far = made.cipher_input[1];
      end
      CMAC: begin
        if (segment != TAG && given.last) steps = 5;
        nonce_so_far = (earlier.at.count == 0 ? '0 : earlier.chain) ^ (given.data | {1'b1, 127'b0} >> {given.bytes, 3'b0});
        if (done >= 2) chain_so_far = known.of_zero;
        if (done >= 3) chain_so_far = sp800_38b::next_subkey(chain_so_far);
        if (done == 4 && given.bytes != 16) chain_so_far = sp800_38b::next_subkey(chain_so_far);
      end
      XTS: begin
        steps = is_stolen_from && how.op.decrypt ? 4 : is_stolen_from || made.results == 2 ? 2 : 1;
        if (is_stolen_from) nonce_so_far = how.op.decrypt && done != 3 ? earlier.chain : made.after.nonce;
        if (done >= 2) chain_so_far = sp800_38e::times_alpha(earlier.chain);
      end
      default: ;
    endcase
    if (done == 0) {chain_so_far, nonce_so_far} = {standing.chain, standing.nonce};
  end

  claim steps_are_counted (done != 0 -> made.allowed && done < steps && keyed && (is_gcm -> has_hash_key));
  claim chain_is_right (chain == chain_so_far);
  claim nonce_is_right (nonce == nonce_so_far);
  claim tweak_is_set_aside (how.scheme == XTS && done == 3 -> dut.path_addend == earlier.chain);
  claim hash_key_is_right (has_hash_key -> hash_key == known.of_zero);
  claim hashing_is_gcms (hashing -> is_gcm && has_hash_key);

  claim engine_has_the_block (dut.engine.model.in_flight == 6'(awaits || masks_tag) && (awaits || masks_tag -> dut.engine.model.is_known[0]));
  claim tag_mask_is_coming (masks_tag -> !awaits && !emits && dut.engine.model.result == known.cipher[0]);

  // ---- Results
  wire [2:0] buffered = 3'(holding && !outlived), issued = buffered + 3'(emits), ahead = pins.core.messages.ahead;
  wire has_emitted = done != 0 && !is_gcm && made.results != 0;
  wire tracked = pins.core.messages.tracked;
  wire result expected = pins.core.messages.expected;

  claim results_are_counted (pins.core.messages.queued == issued + (entered && !fresh ? 3'(made.results) - 3'(has_emitted) : '0));
  claim followed_is_shown (tracked && ahead < buffered -> shown == expected);
  claim followed_is_staged (tracked && ahead == buffered && emits -> staged == expected);
  claim followed_is_to_come (tracked && ahead >= issued -> expected == (has_emitted || ahead != issued ? made.out[1] : made.out[0]));

  // ---- Progress: a bound on the cycles that the work in hand can still take
  localparam int STEP = LATENCY + PATIENCE + 13;
  wire is_refused = dut.engine.model.owes_answer && dut.engine.model.offer == dut.engine.model.last_offer;
  wire [15:0] to_issue = 16'(6 - done - has_hash_key) * 16'(STEP) + 16'(keyed ? PATIENCE + 2 : 2 * PATIENCE + 5)
                         - (is_refused ? 16'(dut.engine.model.refusals) : '0);
  wire [15:0] to_cipher = dut.engine.model.in_flight != 0 && !dut.engine.model.stalled ? 16'(LATENCY) - 16'(dut.engine.model.silence) : '0;
  assign time_left = (entered ? to_issue : '0) + to_cipher + 16'(dut.path_occupied ? 10 : 0) + 16'(4'd8 - stage.runs);

  claim work_is_in_time (pins.core.messages.silence + time_left <= LONGEST);
endmodule
