// Ties the levels behind a GCM stream's engine to the checker's step and its results.
module sealer_glue;
  import packets::*;
  localparam logic [1:0] OPENING = 0, IN_ASSOCIATED = 1, IN_TEXT = 2, CLOSED = 3;

  wire state packet = bench.pins.packet;
  wire progress made = bench.pins.made;
  wire beat stepping = bench.pins.stepping;
  wire steps = bench.pins.steps;

  // ---- The core follows the format one level before the specification steps.
  wire state ahead = steps ? made.after : packet;
  wire [1:0] phase = ahead.kind == HEADER || ahead.kind == ASSOCIATED && ahead.whole ? IN_ASSOCIATED
                   : ahead.kind == ASSOCIATED || ahead.whole ? IN_TEXT : CLOSED;

  claim same_packet ((dut.sealer_framing_phase != OPENING) == ahead.open);
  claim same_faults (ahead.open || steps -> dut.sealer_framing_failed == ahead.malformed
                     && (!ahead.malformed -> dut.sealer_framing_decrypt == ahead.decrypt));
  claim same_position (ahead.open && !ahead.malformed -> dut.sealer_framing_phase == phase && ahead.kind != TAG
                       && {dut.sealer_framing_associatedBlocks, dut.sealer_framing_associatedRest} == ahead.associated_bytes
                       && {dut.sealer_framing_textBlocks, dut.sealer_framing_textRest} == ahead.text_bytes);
  claim lengths_fit (ahead.open && !ahead.malformed -> ahead.text_bytes <= 36'hf_ffff_ffe0
                     && (phase == IN_ASSOCIATED -> ahead.associated_bytes[3:0] == 0) && (phase != CLOSED -> ahead.text_bytes[3:0] == 0));

  // ---- The level at which the key stream has been added
  wire [127:0] masked_tag = kept(stepping.frame.keep, bench.pins.answer ^ (packet.decrypt ? stepping.data : '0));
  claim added_is_stepping (dut.sealer_addedValid == steps
                           && (steps -> dut.sealer_addedFrame == stepping.frame && dut.sealer_addedOpens == !packet.open));
  claim added_data (steps && !made.after.malformed -> dut.sealer_addedData == (stepping.frame.last ? masked_tag : made.out.data)
                    && dut.sealer_toHash == (packet.open ? made.factor ^ packet.chain : bench.pins.answer));
  claim same_hash (packet.open && !packet.malformed -> dut.sealer_chain == packet.chain && dut.sealer_subkey == packet.subkey);

  // ---- The level at which it has been hashed, and the pins
  wire framing frame = dut.sealer_hashedFrame;
  wire [127:0] data = dut.sealer_hashedData ^ kept(frame.last ? frame.keep : '0, dut.sealer_chain);
  wire checks = frame.last && dut.sealer_hashedDecrypting;
  wire result outgoing = {dut.sealer_hashedMalformed || checks ? 128'b0 : data,
                          frame.last && dut.sealer_hashedMalformed || checks && data != 0, frame};
  claim hashed_is_finished (dut.sealer_hashedValid == bench.pins.finished && (bench.pins.finished -> outgoing == bench.pins.finishing));
  claim spare_is_owed (dut.out_sparing == (bench.pins.owed_count == 2)
                       && (dut.out_sparing -> bench.pins.was_stalled && dut.out_spare == bench.pins.owed[1]));
endmodule
