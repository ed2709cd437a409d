// A run of Mangard's modules, and what each property of checkers/cbc_registers.sv speaks of.
module cell_apb_run (
  output logic presetn, psel, penable, pwrite,
  output logic [7:0] paddr,
  output logic [31:0] pwdata,
  output logic [3:0] pstrb,
  output logic [2:0] pprot
);
  apb_run #(4) bus (.key(glue.key), .decrypt(glue.DECRYPT), .block(glue.block), .*);

  witness function_is_sp800_38a (glue.check.data_out && glue.check.block_match);
  witness order_refuses_exactly (glue.check.accessing && dut.pready && !glue.check.granted);
  witness progress_waits_exactly (glue.check.accessing && glue.check.waits);
  witness quiet_registers (glue.check.acts && !pwrite && !glue.check.data_out);
  witness ports_are_tracked (!glue.check.idle);
  witness open_value_is_unusable (!glue.check.idle && glue.check.open == register_map::KEY);
  witness matches_are_open (glue.check.block_match);
endmodule
