// A run of the five-mode APB peripheral, and what each property of checkers/apb_peripheral.sv speaks of.
module modes_apb_run (
  output logic presetn, psel, penable, pwrite, zeroize, sideload_valid,
  output logic [7:0] paddr,
  output logic [31:0] pwdata,
  output logic [3:0] pstrb,
  output logic [2:0] pprot,
  output logic [1:0] sideload_len,
  output logic [255:0] sideload_key
);
  apb_run bus (.key(dut.engine.model.key[255:0]), .decrypt(dut.engine.model.decrypt), .block(dut.engine.model.block), .*);
  assign {zeroize, sideload_valid, sideload_len, sideload_key} = '0;

  modes_witnesses shared ();
  witness registers_refuse_as_described (bench.pins.ends && bench.pins.refused);
  witness registers_read_as_described (bench.pins.ends && !pwrite && !bench.pins.reads_result);
  witness result_is_read_when_ready (bench.pins.wants_result && !bench.pins.refused && !bench.pins.readable);
endmodule
