// Runs beats through formal/spec/packets.sv, with the true answer to each of its questions.
package whole_packets;
  import packets::*, whole_messages::bytes, whole_messages::cipher;

  typedef beat beats[$];
  typedef result results[$];

  function automatic logic gives(bytes key, beats given, results expected);
    counting counts = '0;
    state s = '0;
    results out = {};
    foreach (given[i]) begin
      logic [127:0] answer = cipher(key, 0, question(counts, given[i]));
      progress made = step(s, given[i], answer, '0);
      made = step(s, given[i], answer, sp800_38d::product(made.factor, s.subkey));
      out.push_back(made.out);
      {s, counts} = {made.after, counted(counts, given[i])};
    end
    return out == expected;
  endfunction
endpackage
