// The terms in which the suite's standards are written down. A message comes a piece of at most one
// block at a time, and each standard is a function from the state before a piece to the step that it
// makes. A step asks up to two questions of the cipher and two of GHASH's multiplication, and is right
// if it is given their true answers.
package suite_terms;
  import sp800_38a::*;

  localparam logic [2:0] CHAINED = 0, GCM = 1, GMAC = 2, CCM = 3, CMAC = 4, XTS = 5;
  localparam logic [1:0] OPENING = 0, AAD = 1, TEXT = 2, TAG = 3;

  typedef struct packed {
    logic [2:0] scheme;
    operation op;
    logic [4:0] tag_bytes;
  } settings;

  typedef struct packed {
    logic [1:0] segment;
    logic failed;
    logic [60:0] count;  // bytes of the segment so far; in the tag, those of the text
  } position;

  // What the registers from AAD_BYTES to CONTEXT hold.
  typedef struct packed {
    position at;
    logic [31:0] text_bytes, aad_bytes;
    block chain, nonce;
  } state;

  typedef struct packed {
    block data;  // zero beyond its bytes
    logic [4:0] bytes;
    logic gapped, last;
  } piece;

  typedef struct packed {
    block data;
    logic wrong;
    logic [15:0] keep;
    logic last, closes, ragged;
  } result;

  typedef struct packed {
    block of_zero;        // the forward cipher of the zero block
    block [0:1] cipher;   // of each cipher_input
    block [0:1] product;  // of each factor and of_zero
  } answers;

  typedef struct packed {
    logic allowed;
    logic inverse, by_tweak_key;  // how the cipher is called
    block [0:1] cipher_input, factor;
    state after;
    logic [1:0] results;
    result [0:1] out;
  } step;

  function automatic logic [15:0] lanes_of(logic [4:0] bytes);
    return ~(16'hffff >> bytes);
  endfunction

  function automatic block first_bytes(logic [4:0] bytes, block data);
    for (int i = 0; i < 16; i++) first_bytes[127-8*i-:8] = i < bytes ? data[127-8*i-:8] : 8'h00;
  endfunction

  // The bytes of the segment, with this piece's. Every piece before it was a whole block.
  function automatic logic [61:0] sum(state s, piece p);
    return 62'({s.at.count[60:4], 4'b0}) + 62'(p.bytes);
  endfunction

  // A step that changes nothing.
  function automatic step from(state s);
    from = '0;
    from.after = s;
  endfunction

  // The piece's one result: as many bytes of `data` as it has itself.
  function automatic step giving(step t, piece p, block data);
    t.results = 1;
    t.out[0].data = first_bytes(p.bytes, data);
    t.out[0].keep = lanes_of(p.bytes);
    return t;
  endfunction

  // The tag's piece: the tag is given, or compared with the piece.
  function automatic step tagging(step t, settings how, piece p, block tag);
    t.allowed = p.last && p.bytes == how.tag_bytes;
    t = giving(t, p, tag);
    if (how.op.decrypt) begin
      t.out[0] = '0;
      t.out[0].wrong = first_bytes(p.bytes, tag) != p.data;
    end
    return t;
  endfunction
endpackage
