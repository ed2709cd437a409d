// One step of a message in any of the suite's ten modes: the order of its segments, what a piece
// that is not allowed does, and the choice among the standards.
package suite_rules;
  import sp800_38a::*, suite_terms::*;

  function automatic logic has_segment(logic [2:0] scheme, logic [1:0] segment);
    case (scheme)
      GCM, CCM: return 1;
      GMAC: return segment != TEXT;
      CMAC: return segment inside {OPENING, TAG};
      default: return segment inside {OPENING, TEXT};
    endcase
  endfunction

  function automatic logic takes_tag(settings how);
    case (how.scheme)
      GCM, GMAC: return how.tag_bytes inside {4, 8, [12:16]};
      CCM: return how.tag_bytes inside {4, 6, 8, 10, 12, 14, 16};
      CMAC: return how.tag_bytes inside {[1:16]};
      default: return 1;
    endcase
  endfunction

  function automatic step chained_step(operation op, state s, piece p, answers a);
    step t = giving(from(s), p, output_text(op, s.chain, p.data, a.cipher[0]));
    t.allowed = p.bytes inside {0, 16} || !(op.mode inside {ECB, CBC});
    {t.inverse, t.cipher_input[0]} = {uses_inverse(op), cipher_input(op, s.chain, p.data)};
    if (p.bytes != 0)
      t.after.chain = next_chain_from_input(op, s.chain, p.data) ^ (next_chain_has_output(op) ? t.out[0].data : '0);
    return t;
  endfunction

  // A message in a mode of SP 800-38A counts as open only where data moves over `streams`.
  function automatic step suite_step(logic streams, settings how, logic equal_keys, state s, piece p, answers a);
    step t;
    logic [1:0] next = OPENING;
    logic is_chained = how.scheme == CHAINED, closes;
    for (int i = 3; i > 0; i--) if (i > s.at.segment && has_segment(how.scheme, 2'(i))) next = 2'(i);
    closes = p.last && (is_chained || next == OPENING);

    case (how.scheme)
      GCM, GMAC: t = sp800_38d::gcm_step(how, s, p, a);
      CCM: t = sp800_38c::ccm_step(how, s, p, a);
      CMAC: t = sp800_38b::cmac_step(how, s, p, a);
      XTS: t = sp800_38e::xts_step(how, s, p, a);
      default: t = chained_step(how.op, s, p, a);
    endcase

    t.allowed &= !s.at.failed && !p.gapped && (p.last || p.bytes == 16);
    if (!t.allowed) begin
      {t.after, t.out} = {s, {2 * $bits(result){1'b0}}};
      t.results = 2'(is_chained || s.at.segment inside {TEXT, TAG});
      t.out[0].ragged = 1;
    end
    if (!is_chained && (closes || !t.allowed)) {t.after.chain, t.after.nonce} = '0;

    t.after.at = '0;
    if (is_chained) t.after.at.segment = streams && !closes ? TEXT : OPENING;
    else if (!closes) begin
      {t.after.at.segment, t.after.at.failed} = {p.last ? next : s.at.segment, !t.allowed};
      if (t.allowed && (!p.last || s.at.segment == TEXT)) t.after.at.count = 61'(sum(s, p));
    end

    for (int i = 0; i < 2; i++) begin
      if (t.results == 2'(i + 1)) {t.out[i].last, t.out[i].closes} = {p.last, closes};
      if (how.scheme == XTS && equal_keys) {t.out[i].data, t.out[i].wrong} = {128'b0, 1'b1};
    end
    return t;
  endfunction
endpackage
