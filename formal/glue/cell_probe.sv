// The registers and unit calls of a cell engine as arrays, wherever in the core the engine is.
module cell_probe #(int SBOXES = 4, int STORES = 1, bit WIDE = 0, bit IN_MODULE = 0);
  localparam int SLOTS = (STORES + 1) / 2;

  wire [2:0] activity, phase, beats, columns_out;
  wire [3:0] round;
  wire facing, current;
  wire loaded[SLOTS];
  wire [1:0] sizes[SLOTS];
  wire [0:3][7:0] rows[4];
  wire [0:3][7:0] piped[SBOXES/4];
  wire facts::sub_fact [0:3] sub_facts[SBOXES/4];
  wire facts::mix_fact [0:3] mix_facts;
  wire [0:7][31:0] window, stores[STORES];
  wire [31:0] temp;

`define ROW(e, r) \
  assign rows[r] = {e.data.cells_``r``_0.value, e.data.cells_``r``_1.value, e.data.cells_``r``_2.value, e.data.cells_``r``_3.value}; \
  if (r < SBOXES / 4) begin \
    assign piped[r] = e.data.sboxes_``r.model.level[1]; \
    assign sub_facts[r] = e.data.sboxes_``r.model.call.fact; \
  end
`define WORD(e, i) \
  if (i < 4 || WIDE) assign window[i] = e.keys_generator.word_``i``_value; else assign window[i] = '0;
`define STORE(e, s) \
  if (s < STORES && WIDE) assign stores[s] = {e.keys_store_``s``_0.value, e.keys_store_``s``_1.value}; \
  else if (s < STORES) assign stores[s] = {e.keys_store_``s``_0.value, 128'b0};
`define SLOT(e, s) \
  if (s < SLOTS) assign {loaded[s], sizes[s]} = {e.loaded_``s, e.sizes_``s};
`define ENGINE(e) \
  assign {activity, round, phase, beats, columns_out, facing} = {e.activity, e.round, e.phase, e.beats, e.columnsOut, e.facing}; \
  assign mix_facts = e.data.multipliers.model.call.fact; \
  if (WIDE) assign temp = e.keys_generator.temp_value; else assign temp = '0; \
  if (SLOTS > 1) assign current = e.current; else assign current = 0; \
  `ROW(e, 0) `ROW(e, 1) `ROW(e, 2) `ROW(e, 3) \
  `WORD(e, 0) `WORD(e, 1) `WORD(e, 2) `WORD(e, 3) `WORD(e, 4) `WORD(e, 5) `WORD(e, 6) `WORD(e, 7) \
  `STORE(e, 0) `STORE(e, 1) `STORE(e, 2) `STORE(e, 3) `SLOT(e, 0) `SLOT(e, 1)

  if (IN_MODULE) begin : behind_apb
    `ENGINE(dut.cbc.array)
  end else begin : alone
    `ENGINE(dut.array)
  end

`undef ROW
`undef WORD
`undef STORE
`undef SLOT
`undef ENGINE
endmodule
