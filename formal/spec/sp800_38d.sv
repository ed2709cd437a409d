// GCM and GMAC, from NIST SP 800-38D. `chain` is GHASH's Y so far, and `nonce` is J0. GMAC is GCM
// with no text.
package sp800_38d;
  import sp800_38a::block, suite_terms::*;

  // Algorithm 1 of section 6.3, in eight runs of 16 bits of X. A run adds `partial` to Z, and leaves V `advanced`.
  function automatic block shifted(block v);
    return v >> 1 ^ (v[0] ? {8'he1, 120'b0} : '0);
  endfunction

  function automatic block partial(logic [0:15] x, block v);
    partial = '0;
    for (int i = 0; i < 16; i++) begin
      partial ^= v & {128{x[i]}};
      v = shifted(v);
    end
  endfunction

  function automatic block advanced(block v);
    for (int i = 0; i < 16; i++) v = shifted(v);
    return v;
  endfunction

  // GHASH is written here with H as the first factor. The standard has it second, which in a field is the same.
  function automatic block product(logic [0:7][15:0] x, block y);
    product = '0;
    for (int i = 0; i < 8; i++) begin
      product ^= partial(x[i], y);
      y = advanced(y);
    end
  endfunction

  function automatic block lengths(logic [60:0] first, second);
    return {first, 3'b0, second, 3'b0};
  endfunction

  // Algorithms 4 and 5, with the limits of section 5.2.1.1.
  function automatic step gcm_step(settings how, state s, piece p, answers a);
    step t = from(s);
    logic [61:0] bytes = sum(s, p);
    block y = s.at.segment == OPENING && s.at.count == 0 ? '0 : s.chain;
    block hashed = p.bytes != 0 ? a.product[0] : y;
    t.factor[0] = y ^ p.data;
    t.after.chain = hashed;
    t.allowed = bytes < 62'd1 << 61;

    case (s.at.segment)
      OPENING: begin
        t.allowed &= bytes != 0;
        t.factor[1] = hashed ^ lengths(0, bytes[60:0]);
        if (p.last) t.after.chain = '0;
        if (p.last) t.after.nonce = s.at.count == 0 && p.bytes == 12 ? {p.data[127:32], 32'd1} : a.product[1];
      end
      AAD: if (p.last) {t.after.text_bytes, t.after.aad_bytes} = 64'(bytes);
      TEXT: begin
        t.allowed = bytes <= (62'd1 << 36) - 32;
        t.cipher_input[0] = {s.nonce[127:32], s.nonce[31:0] + s.at.count[35:4] + 32'd1};
        t = giving(t, p, p.data ^ a.cipher[0]);
        t.factor[0] = y ^ (how.op.decrypt ? p.data : t.out[0].data);
      end
      default: begin
        t.factor[0] = y ^ lengths(61'({s.text_bytes, s.aad_bytes}), s.at.count);
        t.cipher_input[0] = s.nonce;
        t = tagging(t, how, p, a.cipher[0] ^ a.product[0]);
      end
    endcase
    return t;
  endfunction
endpackage
