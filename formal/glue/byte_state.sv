// Where the bytes of the followed block are in a byte-wide engine, at each place of each pass.
module byte_state #(bit DECRYPT = 0, bit TWO_WAY = 0) (
  input logic followed, loading, draining,
  input logic [4:0] pass,
  input logic [3:0] place,
  input logic [1:0] turned
);
  localparam int LAST = DECRYPT ? 20 : 10, BEFORE_ROUNDS = LAST - 10;

  // The block as each pass leaves it: on entering the column ring, once mixed there, and in ShiftRows' rings.
  typedef struct packed {logic [0:15][7:0] entering, mixed, queued;} work;
  wire work done[32], earlier[32];
  for (genvar p = 0; p < 32; p++) begin : by_pass
    localparam int R = p - BEFORE_ROUNDS;
    if (p > LAST) assign done[p] = '0;
    else if (R < 0) assign done[p] = {3{spec.block}};
    else if (R == 0) assign done[p] = {{2{DECRYPT ? spec.state[0] : spec.block}}, spec.state[0]};
    else if (DECRYPT) assign done[p] = {spec.shifted[R] ^ spec.round_key[R], {2{spec.state[R]}}};
    else if (R < 10) assign done[p] = {spec.shifted[R], spec.mixed[R], spec.state[R]};
    else if (TWO_WAY) assign done[p] = {{2{spec.state[R]}}, spec.shifted[R]};
    else assign done[p] = {{2{spec.shifted[R]}}, spec.state[R]};
    assign earlier[p] = p == 0 ? '0 : done[p == 0 ? 0 : p - 1];
  end
  wire work now = done[pass], old = earlier[pass];

  // The rings as they were before they turned in place, from the front of the queue to the column ring.
  wire [0:3][31:0] held = {dut.rows_queue_0, dut.rows_queue_1, dut.rows_queue_2, dut.column};
  wire [0:3][0:3][7:0] rings;
  for (genvar k = 0; k < 4; k++) assign rings[k] = 32'({2{held[k]}} >> 8 * turned);

  // Which of a row's bytes is k-th in its queue once n have left: a column, or 4 more for one of this pass.
  function automatic int in_queue(int rotation, int n, int k);
    for (int c = 0; c < 8; c++)
      if (c >= 4 || (c + 4 - rotation) % 4 >= n) begin
        if (k == 0) return c;
        k--;
      end
    return 0;
  endfunction

  wire shifts_rows = pass > BEFORE_ROUNDS && !draining;
  wire has_old = !loading, has_old_queue = has_old && !(TWO_WAY && draining), has_new = !draining;
  for (genvar i = 0; i < 4; i++) begin : position
    // At each place: whether the byte is known, and what it is.
    wire [8:0] in_column[16], in_rows[3][16];
    for (genvar s = 0; s < 16; s++) begin : at
      localparam int J = s - 4 + i, ROW = (s + i) % 4, LEFT = (s + 3 - ROW) / 4;
      if (J < 0) assign in_column[s] = {has_old, old.mixed[16+J]};
      else assign in_column[s] = {has_new, J / 4 < s / 4 ? now.mixed[J] : now.entering[J]};

      for (genvar k = 0; k < 3; k++) begin : queue
        localparam int PLAIN = LEFT + k, SHIFTED = in_queue(DECRYPT ? (4 - ROW) % 4 : ROW, LEFT, k);
        if (PLAIN >= 4) assign in_rows[k][s] = {has_new, now.queued[4*(PLAIN-4)+ROW]};
        else assign in_rows[k][s] = {has_old_queue, shifts_rows ? old.queued[4*SHIFTED+ROW] : old.queued[4*PLAIN+ROW]};
      end
    end

    wire [8:0] wanted = in_column[place];
    claim column_holds (followed && wanted[8] -> rings[3][i] == wanted[7:0]);
    for (genvar k = 0; k < 3; k++) begin : queue
      wire [8:0] wanted = in_rows[k][place];
      claim holds (followed && wanted[8] -> rings[k][i] == wanted[7:0]);
    end
  end

  wire [3:0] round = shifts_rows ? 4'(pass - BEFORE_ROUNDS) : 1;
  facts::sub_fact [0:15] sub_facts;
  facts::mix_fact [0:3] mix_facts;
  assign sub_facts = spec.sub_facts[round];
  assign mix_facts = spec.mix_facts[round];
  facts::sub_fact by_place[16];
  facts::mix_fact by_column[4];
  for (genvar s = 0; s < 16; s++) assign by_place[s] = sub_facts[fips197::shift_source(DECRYPT, 4, s)];
  for (genvar c = 0; c < 4; c++) assign by_column[c] = mix_facts[c];
  same_sub_late #(1) sub_byte (dut.sbox.model.call.fact, by_place[place]);
  same_mix_late #(1) mix_column (dut.mix.model.call.fact, by_column[place[3:2]]);
endmodule
