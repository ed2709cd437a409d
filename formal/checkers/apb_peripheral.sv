// What the five-mode APB peripheral promises at its pins: APB's rules, the register map, and
// SP 800-38A from DATA_IN to DATA_OUT, for any order of accesses.
module apb_peripheral_checker
  import sp800_38a::*, beats::*, register_map::DATA_OUT;
#(int MAX_WAIT = 0) (
  // STATUS.OUT_VALID as it would read in this cycle. It is no pin, so nothing is taken on trust:
  // the claims below hold it to what reads of DATA_OUT do.
  input logic readable
);
  logic ends, refused, irq;
  logic [31:0] read_data;
  logic [7:0] owed;
  block chain;

  apb_checker #(.MAX_WAIT(MAX_WAIT)) apb (
    .pclk(top.clk), .presetn(dut.presetn), .psel(dut.psel), .penable(dut.penable), .pwrite(dut.pwrite),
    .paddr(dut.paddr), .pwdata(dut.pwdata), .pstrb(dut.pstrb), .pprot(dut.pprot),
    .pready(dut.pready), .prdata(dut.prdata), .pslverr(dut.pslverr), .done(ends), .waited());

  logic was_readable;
  register_model #(.DEPTH(2)) regs (
    .clk(top.clk), .rst_n(dut.presetn), .zeroize(dut.zeroize),
    .sideload_valid(dut.sideload_valid), .sideload_len(dut.sideload_len), .sideload_key(dut.sideload_key),
    .ends, .write(dut.pwrite), .address(dut.paddr), .word(dut.pwdata), .strobes(dut.pstrb), .refused, .read_data,
    .owed, .chain, .busy(1'b0), .readable, .arriving(1'b0), .iv_spent(1'b0),
    .done(1'b0), .ragged(1'b0), .was_done(readable && !was_readable), .irq);

  // The result as far as it has been read.
  wire wants_result = dut.presetn && dut.psel && dut.penable && !dut.pwrite && dut.paddr == DATA_OUT;
  wire reads_result = wants_result && ends && !refused;
  logic [1:0] words_read;
  logic [0:3][31:0] earlier, result;
  always_comb begin
    result = earlier;
    result[words_read] = dut.prdata;
  end
  always_ff @(posedge top.clk) begin
    was_readable <= readable;
    if (reads_result) {words_read, earlier} <= {words_read + 1'b1, result};
    if (regs.clear) words_read <= 0;
  end

  modes_checker #(.MAX_SILENCE(MAX_WAIT)) modes (
    .clk(top.clk), .clear(regs.clear),
    .known_key({2'b0, regs.key_size, regs.key} == dut.engine.model.key), .known_inverse(dut.engine.model.decrypt),
    .known_input(dut.engine.model.block), .known_output(dut.engine.model.result),
    .op(regs.op), .iv_written(regs.iv_written), .iv(regs.whole),
    .in_taken(regs.block_written), .in({regs.whole, 16'hffff, 2'b00}),
    .out_valid(readable), .out_taken(reads_result && words_read == 3), .out({result, 16'hffff, 2'b00}),
    .visible(~(16'hffff >> 4 * (3'(words_read) + 3'(reads_result)))), .owed, .chain);

  claim registers_refuse_as_described (ends -> dut.pslverr == refused);
  claim registers_read_as_described (ends && !dut.pwrite && !reads_result -> dut.prdata == read_data);
  claim result_is_read_when_ready (wants_result && !refused -> dut.pready == readable);
  claim interrupt_follows_registers (dut.irq == irq);
endmodule
