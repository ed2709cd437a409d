// The registers and unit calls of a cell engine as arrays, wherever in the core the engine is.
module cell_probe #(int SBOXES = 4, int STORES = 1, bit WIDE = 0, bit IN_MODULE = 0);
  localparam int SLOTS = (STORES + 1) / 2, LANES = SBOXES / 4, WORDS = WIDE ? 8 : 4;

  wire [2:0] activity, phase, beats, columns_out;
  wire [3:0] round;
  wire facing, current;
  wire loaded[SLOTS];
  wire [1:0] sizes[SLOTS];
  wire [0:3][7:0] row0, row1, row2, row3, rows[4];
  wire [0:3][7:0] piped[LANES];
  wire facts::sub_fact [0:3] sub_facts[LANES];
  wire facts::mix_fact [0:3] mix_facts;
  wire [0:7][31:0] window, stores[STORES];
  wire [127:0] first_half[STORES], second_half[STORES];
  wire [31:0] temp;

  if (IN_MODULE) begin : behind_apb
    assign {activity, round, phase} = {dut.cbc.array.activity, dut.cbc.array.round, dut.cbc.array.phase};
    assign {beats, columns_out, facing} = {dut.cbc.array.beats, dut.cbc.array.columnsOut, dut.cbc.array.facing};
    assign {loaded[0], sizes[0]} = {dut.cbc.array.loaded_0, dut.cbc.array.sizes_0};
    assign first_half[0] = dut.cbc.array.keys_store_0_0.value;
    assign mix_facts = dut.cbc.array.data.multipliers.model.call.fact;
    `GATHER(row0, 0, 4, cbc.array.data.cells_0_, .value)
    `GATHER(row1, 0, 4, cbc.array.data.cells_1_, .value)
    `GATHER(row2, 0, 4, cbc.array.data.cells_2_, .value)
    `GATHER(row3, 0, 4, cbc.array.data.cells_3_, .value)
    `GATHER(piped, 0, LANES, cbc.array.data.sboxes_, .model.level[1])
    `GATHER(sub_facts, 0, LANES, cbc.array.data.sboxes_, .model.call.fact)
    `GATHER(window, 0, WORDS, cbc.array.keys_generator.word_, _value)
  end else begin : alone
    assign {activity, round, phase} = {dut.array.activity, dut.array.round, dut.array.phase};
    assign {beats, columns_out, facing} = {dut.array.beats, dut.array.columnsOut, dut.array.facing};
    assign mix_facts = dut.array.data.multipliers.model.call.fact;
    `GATHER(row0, 0, 4, array.data.cells_0_, .value)
    `GATHER(row1, 0, 4, array.data.cells_1_, .value)
    `GATHER(row2, 0, 4, array.data.cells_2_, .value)
    `GATHER(row3, 0, 4, array.data.cells_3_, .value)
    `GATHER(piped, 0, LANES, array.data.sboxes_, .model.level[1])
    `GATHER(sub_facts, 0, LANES, array.data.sboxes_, .model.call.fact)
    `GATHER(window, 0, WORDS, array.keys_generator.word_, _value)
    `GATHER(loaded, 0, SLOTS, array.loaded_, )
    `GATHER(sizes, 0, SLOTS, array.sizes_, )
    `GATHER(first_half, 0, STORES, array.keys_store_, _0.value)
    `GATHER(second_half, 0, WIDE * STORES, array.keys_store_, _1.value)
  end

  // A module's engine has one store, for 128-bit keys.
  if (SLOTS > 1) assign current = dut.array.current;
  else assign current = 0;
  if (WIDE) assign temp = dut.array.keys_generator.temp_value;
  else assign {temp, window[4:7]} = '0;

  assign rows = '{row0, row1, row2, row3};
  for (genvar s = 0; s < STORES; s++) assign stores[s] = {first_half[s], WIDE ? second_half[s] : 128'b0};
endmodule
