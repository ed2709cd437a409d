// GCM on packets: the format of docs/stream.md, and Algorithms 4 and 5 of NIST SP 800-38D for a 96-bit
// IV, a beat at a time. Byte 0 and lane 0 are the most significant.
//
// A beat asks one question of the cipher and at most one of GHASH's multiplication. `question` says what
// the first is, and `step` is right if it is given the true answers.
package packets;
  import sp800_38a::block;

  localparam logic [1:0] TEXT = 0, ASSOCIATED = 1, HEADER = 2, TAG = 3;

  typedef struct packed {
    logic [1:0] kind;
    logic [15:0] keep;
    logic last;
  } framing;

  typedef struct packed {
    block data;
    framing frame;
  } beat;

  typedef struct packed {
    block data;
    logic rejected;
    framing frame;
  } result;

  // ---- The cipher's inputs: zero for H, inc32 of J0 for the text, and J0 for the tag
  typedef struct packed {
    logic open;
    logic [95:0] iv;
    logic [31:0] text_beats;
  } counting;

  function automatic block question(counting c, beat b);
    return !c.open ? '0 : {c.iv, b.frame.last ? 32'd1 : c.text_beats + 32'd2};
  endfunction

  function automatic counting counted(counting c, beat b);
    return {!b.frame.last, c.open ? {c.iv, c.text_beats + 32'(b.frame.kind == TEXT)} : {b.data[127:32], 32'd0}};
  endfunction

  // ---- The rest
  typedef struct packed {
    logic open, decrypt, malformed;
    logic [1:0] kind;  // of the latest beat,
    logic whole;       // and whether it had every lane
    logic [60:0] associated_bytes;
    logic [35:0] text_bytes;
    block subkey, chain;
  } state;

  typedef struct packed {
    state after;
    logic hashes;  // the step needs `factor` times the subkey
    block factor;
    result out;
  } progress;

  function automatic block kept(logic [15:0] keep, block data);
    for (int i = 0; i < 16; i++) kept[8*i+:8] = data[8*i+:8] & {8{keep[i]}};
  endfunction

  function automatic progress step(state s, beat b, block cipher, product);
    progress p = '{after: s, default: '0};
    logic [4:0] bytes = 5'($countones(b.frame.keep));
    logic [61:0] associated_bytes = 62'(s.associated_bytes) + 62'(bytes);
    logic [36:0] text_bytes = 37'(s.text_bytes) + 37'(bytes);
    block given = kept(b.frame.keep, b.data), hashed = given, tag = kept(b.frame.keep, cipher ^ product);
    logic allowed = b.frame.keep == ~(16'hffff >> bytes) && b.frame.last == (b.frame.kind == TAG)
                    && s.open == (b.frame.kind != HEADER);
    logic follows_its_like = s.kind == b.frame.kind && s.whole;

    p.out.data = given;
    case (b.frame.kind)
      HEADER: begin
        allowed &= bytes > 12 && given[31:25] == 0 && given[23:0] == 0;
        p.after = '{decrypt: given[24], subkey: cipher, default: '0};
      end
      ASSOCIATED: begin
        allowed &= (s.kind == HEADER || follows_its_like) && associated_bytes < 62'd1 << 61;
        p.after.associated_bytes = 61'(associated_bytes);
      end
      TEXT: begin
        allowed &= (s.kind != TEXT || follows_its_like) && text_bytes <= (37'd1 << 36) - 32;
        p.after.text_bytes = 36'(text_bytes);
        p.out.data = kept(b.frame.keep, b.data ^ cipher);
        if (!s.decrypt) hashed = p.out.data;
      end
      TAG: begin
        allowed &= bytes inside {4, 8, [12:16]};
        hashed = sp800_38d::lengths(s.associated_bytes, 61'(s.text_bytes));
        p.out.data = s.decrypt ? '0 : tag;
        p.out.rejected = s.decrypt && tag != given;
      end
    endcase

    p.after.malformed = !allowed || s.open && s.malformed;
    {p.after.open, p.after.kind, p.after.whole} = {!b.frame.last, b.frame.kind, bytes == 16};
    p.hashes = s.open && bytes != 0 && !p.after.malformed;
    p.factor = s.chain ^ hashed;
    if (p.hashes) p.after.chain = product;

    p.out.frame = b.frame;
    if (p.after.malformed) {p.out.data, p.out.rejected} = {128'b0, b.frame.last};
    return p;
  endfunction
endpackage
