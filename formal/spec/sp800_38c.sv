// CCM, from NIST SP 800-38C, with the formatting of its appendix A. `nonce` is Ctr0. `chain` is the
// last Y, plus as much of the next block B as is known: associated data follows the encoding of its
// length, so each of its pieces ends one block and begins the next.
package sp800_38c;
  import sp800_38a::block, suite_terms::*;

  function automatic step ccm_step(settings how, state s, piece p, answers a);
    step t = from(s);
    logic is_long = s.aad_bytes >= 32'hff00;
    logic [4:0] q = 15 - p.bytes;
    logic [61:0] declared = 62'(s.at.segment == AAD ? s.aad_bytes : s.text_bytes);
    logic [255:0] spread = is_long ? {48'b0, p.data, 80'b0} : {16'b0, p.data, 112'b0};
    t.allowed = p.last ? sum(s, p) == declared : sum(s, p) <= declared;

    case (s.at.segment)
      OPENING: begin
        t.allowed = p.last && p.bytes >= 7 && p.bytes <= 13 && (q >= 4 || s.text_bytes >> 8 * q[1:0] == 0);
        t.after.nonce = {5'b0, 3'(q - 1), p.data[127:8]};
        t.cipher_input[0] = {1'b0, s.aad_bytes != 0, 3'((how.tag_bytes - 5'd2) >> 1), 3'(q - 1), p.data[127:8] | 120'(s.text_bytes)};
        t.after.chain = a.cipher[0] ^ (is_long ? {16'hfffe, s.aad_bytes, 80'b0} : {s.aad_bytes[15:0], 112'b0});
      end
      AAD:
        if (s.aad_bytes != 0) begin
          t.cipher_input[0] = s.chain ^ spread[255:128];
          t.cipher_input[1] = a.cipher[0] ^ spread[127:0];
          t.after.chain = p.last && p.bytes + (is_long ? 6 : 2) > 16 ? a.cipher[1] : t.cipher_input[1];
        end
      // Ctr0 ends in q zero bytes, and the text's length fits in them. So adding j there gives Ctrj.
      TEXT: begin
        t.cipher_input[0] = {s.nonce[127:32], s.nonce[31:0] + s.at.count[35:4] + 32'd1};
        t = giving(t, p, p.data ^ a.cipher[0]);
        t.cipher_input[1] = s.chain ^ (how.op.decrypt ? t.out[0].data : p.data);
        if (p.bytes != 0) t.after.chain = a.cipher[1];
      end
      default: begin
        t.cipher_input[0] = s.nonce;
        t = tagging(t, how, p, s.chain ^ a.cipher[0]);
      end
    endcase
    return t;
  endfunction
endpackage
