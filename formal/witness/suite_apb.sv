// A run of the APB suite, and what each property of checkers/apb_suite.sv speaks of.
module suite_apb_run (
  output logic presetn, psel, penable, pwrite, zeroize, sideload_valid,
  output logic [7:0] paddr,
  output logic [31:0] pwdata,
  output logic [3:0] pstrb,
  output logic [2:0] pprot,
  output logic [1:0] sideload_len,
  output logic [255:0] sideload_key
);
  wire ends, writes, sends, receives;
  wire [7:0] address;
  wire [31:0] word;
  apb_requester requester (.*);
  assign {zeroize, sideload_valid, sideload_len} = 4'b0100;
  dice #(256, 1) key (sideload_key);

  // A beat or a result is four accesses, and a last beat has one before them.
  logic [2:0] made = 0;
  wire announces = sends && word[5];
  wire next = ends && made == (announces ? 4 : sends || receives ? 3 : 0);
  always_ff @(posedge top.clk) if (top.live && ends) made <= next ? '0 : made + 1'b1;
  suite_script script (.reads(), .*);

  assign pwrite = writes || sends;
  assign {paddr, pwdata} = announces && made == 0 ? {register_map::LAST, 32'(word[4:0])} : {address, sends ? 32'h6bc1bee2 << made : word};

  witness registers_refuse_as_described (bench.pins.ends && bench.pins.refused);
  witness registers_read_as_described (bench.pins.ends && !pwrite && paddr == register_map::CONTEXT && dut.prdata != 0);
  witness result_is_read_when_ready (bench.pins.wants_result && !bench.pins.refused && !bench.hint.holding);
  witness result_is_read_in_order (bench.pins.reads_result && bench.pins.words_read == 3);
  witness dma_asks_for_what_fits (dut.dma_in_req);
  witness dma_write_does_not_wait (bench.pins.accessing && sends && dut.dma_in_req);
  witness dma_offers_each_result (dut.dma_out_req);
endmodule
