// Runs whole messages through formal/spec/suite.sv, with the true answer to each of its questions.
package whole_messages;
  import fips197::*, sp800_38a::block, suite_terms::*;

  typedef logic [7:0] bytes[$];

  function automatic logic [31:0] sub_word(logic [0:3][7:0] w);
    return {SBOX[w[0]], SBOX[w[1]], SBOX[w[2]], SBOX[w[3]]};
  endfunction

  function automatic block cipher(bytes key, logic inverse, logic [0:3][31:0] s);
    int nk = key.size() / 4, nr = nk + 6;
    logic [31:0] w[60];
    logic [0:15][7:0] earlier, moved;
    for (int i = 0; i < 4 * (nr + 1); i++)
      if (i < nk) w[i] = {key[4*i], key[4*i+1], key[4*i+2], key[4*i+3]};
      else if (i % nk == 0) w[i] = w[i-nk] ^ sub_word({w[i-1][23:0], w[i-1][31:24]}) ^ {rcon(i / nk), 24'b0};
      else w[i] = w[i-nk] ^ (nk > 6 && i % nk == 4 ? sub_word(w[i-1]) : w[i-1]);

    for (int r = 0; r <= nr; r++) begin
      earlier = s;
      for (int i = 0; i < 16; i++) moved[i] = inverse ? INVSBOX[earlier[shift_source(1, 4, i)]] : SBOX[earlier[shift_source(0, 4, i)]];
      if (r > 0) s = moved;
      for (int c = 0; c < 4; c++) begin
        if (!inverse && r > 0 && r < nr) s[c] = mix_column(s[c]);
        s[c] ^= w[4*(inverse ? nr - r : r)+c];
        if (inverse && r > 0 && r < nr) s[c] = inv_mix_column(s[c]);
      end
    end
    return s;
  endfunction

  // The bytes of the results, and then one that has whether any was wrong, and whether any was ragged.
  function automatic bytes run(logic [2:0] scheme, logic decrypt, bytes key, tweak_key, opening, aad, text, tag);
    bytes segments[4] = '{opening, aad, text, tag}, out = {};
    settings how = {scheme, 3'b0, decrypt, 5'(tag.size())};
    state s = {64'b0, 32'(text.size()), 32'(aad.size()), 256'b0};
    answers a = '0;
    logic [7:0] flags = 0;
    a.of_zero = cipher(key, 0, 0);
    do begin
      bytes rest = segments[s.at.segment];
      piece p;
      do begin
        step t;
        block [0:1] asked = 'x;
        p = {128'b0, 5'(rest.size() < 16 ? rest.size() : 16), 1'b0, rest.size() <= 16};
        for (int i = 0; i < p.bytes; i++) p.data[127-8*i-:8] = rest.pop_front();
        // A question can rest on the answers to two others.
        repeat (3) begin
          t = suite_rules::suite_step(1, how, 0, s, p, a);
          for (int i = 0; i < 2; i++) begin
            if (t.cipher_input[i] !== asked[i]) a.cipher[i] = cipher(t.by_tweak_key ? tweak_key : key, t.inverse, t.cipher_input[i]);
            if (scheme inside {GCM, GMAC}) a.product[i] = sp800_38d::product(a.of_zero, t.factor[i]);
          end
          asked = t.cipher_input;
        end
        for (int r = 0; r < t.results; r++) begin
          result given = t.out[r];
          for (int i = 0; i < 16; i++) if (given.keep[15-i]) out.push_back(given.data[127-8*i-:8]);
          flags |= {given.wrong, given.ragged};
        end
        s = t.after;
      end while (!p.last);
    end while (s.at != 0);
    out.push_back(flags);
    return out;
  endfunction

  function automatic logic is_same(bytes a, b);
    return a == b;
  endfunction
endpackage
