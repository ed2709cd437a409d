// CMAC, from NIST SP 800-38B, sections 6.1 to 6.3. `chain` is the last C.
package sp800_38b;
  import sp800_38a::block, suite_terms::*;

  function automatic block next_subkey(block k);
    return k << 1 ^ (k[127] ? 128'h87 : '0);
  endfunction

  function automatic step cmac_step(settings how, state s, piece p, answers a);
    step t = from(s);
    block k1 = next_subkey(a.of_zero), k2 = next_subkey(k1);
    block m = !p.last ? p.data : p.bytes == 16 ? k1 ^ p.data : k2 ^ (p.data | {1'b1, 127'b0} >> {p.bytes, 3'b0});
    if (s.at.segment == TAG) return tagging(t, how, p, s.chain);

    // An empty piece after a whole block would come too late to make that block the last.
    t.allowed = sum(s, p) < 62'd1 << 61 && (p.bytes != 0 || s.at.count == 0);
    t.cipher_input[0] = (s.at.count == 0 ? '0 : s.chain) ^ m;
    t.after.chain = a.cipher[0];
    if (p.last) t.after.nonce = '0;
    return t;
  endfunction
endpackage
