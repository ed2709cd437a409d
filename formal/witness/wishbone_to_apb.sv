// A master that asks, and gives up, at random, and what each property of checkers/wishbone_to_apb.sv speaks of.
module wishbone_to_apb_run (
  output logic presetn, wb_cyc_i, wb_stb_i, wb_we_i, pready, pslverr,
  output logic [5:0] wb_adr_i,
  output logic [3:0] wb_sel_i,
  output logic [2:0] wb_tga_i,
  output logic [31:0] wb_dat_i, prdata
);
  wire [2:0] cycle, strobe;
  dice #(20, 0, 3) command ({cycle, strobe, wb_we_i, wb_adr_i, wb_sel_i, wb_tga_i});
  dice #(32, 0, 4) data (wb_dat_i);
  assign {presetn, wb_cyc_i, wb_stb_i} = {top.live, |cycle, |strobe};
  apb_random_completer completer (.*);

  witness wishbone_answers_only_a_strobe (bench.pins.done && bench.pins.sent && !bench.pins.asking);
  witness wishbone_gives_one_answer (dut.wb_ack_o);
  witness wishbone_transfer_starts_once (bench.pins.asking && !bench.pins.sent && bench.pins.accessing);
  witness wishbone_request_is_passed_on (bench.pins.setup && dut.pwdata != 0 && dut.pstrb != '1);
  witness wishbone_answer_ends_its_transfer (bench.pins.answered);
  witness wishbone_error_is_passed_back (dut.wb_err_o);
  witness wishbone_data_is_passed_back (dut.wb_ack_o && !dut.pwrite && dut.wb_dat_o != 0);
  witness wishbone_answer_is_prompt (bench.pins.spent == 2);
endmodule
