// XTS-AES, from NIST SP 800-38E and IEEE 1619, sections 5.2 to 5.4. `chain` is the tweak T of the
// next block to be ciphered. In a data unit that ends on a short block, `nonce` holds the result of the last
// whole one, from which bytes are stolen.
package sp800_38e;
  import sp800_38a::block, suite_terms::*;

  // Byte 0 is the least significant.
  function automatic block times_alpha(logic [0:15][7:0] t);
    logic [0:15][7:0] next;
    for (int i = 0; i < 16; i++) next[i] = {t[i][6:0], 1'b0} ^ (i > 0 ? 8'(t[(i+15)%16][7]) : t[15][7] ? 8'd135 : 8'd0);
    return next;
  endfunction

  function automatic step xts_step(settings how, state s, piece p, answers a);
    step t = from(s);
    logic [61:0] bytes = sum(s, p), declared = 62'(s.text_bytes);
    logic is_stolen_from = !p.last && declared[3:0] != 0 && bytes[61:4] == declared[61:4];
    // Decryption takes the last two tweaks in the other order.
    logic swaps = is_stolen_from && how.op.decrypt;
    block tweak = swaps ? times_alpha(s.chain) : s.chain;
    block ciphered = a.cipher[0] ^ tweak;

    if (s.at.segment == OPENING) begin
      t.allowed = p.last && p.bytes == 16 && declared >= 16 && declared <= 16 << 20;
      {t.by_tweak_key, t.cipher_input[0], t.after.chain} = {1'b1, p.data, a.cipher[0]};
      return t;
    end

    t.allowed = p.bytes != 0 && (p.last ? bytes == declared : bytes < declared);
    t.inverse = how.op.decrypt;
    t.cipher_input[0] = (p.data | s.nonce ^ first_bytes(p.bytes, s.nonce)) ^ tweak;
    t.after.chain = swaps ? s.chain : times_alpha(s.chain);
    if (is_stolen_from) t.after.nonce = ciphered;
    else if (p.bytes == 16) t = giving(t, p, ciphered);
    else begin
      t = giving(t, p, s.nonce);
      {t.results, t.out[1]} = {2'd2, t.out[0]};
      {t.out[0].data, t.out[0].keep} = {ciphered, 16'hffff};
    end
    return t;
  endfunction
endpackage
