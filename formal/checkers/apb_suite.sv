// What the APB suite promises at its pins: APB's rules, the register map, and the ten modes from DATA_IN to
// DATA_OUT and OUTCOME, for any order of accesses.
module apb_suite_checker
  import suite_hints::*, register_map::DATA_IN, register_map::DATA_OUT;
#(int MAX_WAIT = 0) (input hints hint);
  logic ends, refused;
  logic [31:0] read_data;

  apb_checker #(.MAX_WAIT(MAX_WAIT)) apb (
    .pclk(top.clk), .presetn(dut.presetn), .psel(dut.psel), .penable(dut.penable), .pwrite(dut.pwrite),
    .paddr(dut.paddr), .pwdata(dut.pwdata), .pstrb(dut.pstrb), .pprot(dut.pprot),
    .pready(dut.pready), .prdata(dut.prdata), .pslverr(dut.pslverr), .done(ends), .waited());

  wire accessing = dut.presetn && dut.psel && dut.penable;
  wire wants_result = accessing && !dut.pwrite && dut.paddr == DATA_OUT;
  wire reads_result = wants_result && ends && !refused;
  wire [0:3][31:0] result_words = hint.shown.data;
  logic [1:0] words_read;
  logic was_holding;

  suite_core #(.DEPTH(2), .MAX_SILENCE(MAX_WAIT)) core (
    .hint, .rst_n(dut.presetn), .ends, .write(dut.pwrite), .address(dut.paddr), .word(dut.pwdata), .strobes(dut.pstrb),
    .protection(dut.pprot), .refused, .read_data, .outlived(1'b0), .arrives(core.regs.block_written), .in(core.regs.whole),
    .leaves(reads_result && words_read == 3), .done(1'b0), .was_done(hint.holding && !was_holding));

  always_ff @(posedge top.clk) begin
    was_holding <= hint.holding;
    words_read <= core.regs.clear ? '0 : words_read + 2'(reads_result);
  end

  wire may_begin = core.regs.prepared && core.owed < 2;

  claim registers_refuse_as_described (ends -> dut.pslverr == refused);
  claim registers_read_as_described (ends && !dut.pwrite && !reads_result -> dut.prdata == read_data);
  claim result_is_read_when_ready (wants_result && !refused -> dut.pready == hint.holding);
  claim result_is_read_in_order (reads_result -> dut.prdata == core.regs.ordered(result_words[words_read]));
  claim dma_asks_for_what_fits (dut.dma_in_req ? may_begin : !may_begin || hint.working);
  claim dma_write_does_not_wait (accessing && dut.paddr == DATA_IN && (dut.dma_in_req || core.regs.count != 0) -> dut.pready);
  claim dma_offers_each_result (dut.dma_out_req == hint.holding);
endmodule
