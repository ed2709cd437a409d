// The course of a suite's witness run: a message in each mode, a malformed one, and a suspension.
// And what each property of checkers/suite_*.sv speaks of.
module suite_script (
  input logic next,  // the present action ends
  output logic reads, writes, sends, receives,  // a register, or a beat
  output logic [7:0] address,
  output logic [31:0] word  // of a beat: whether it is a last one, and in five bits its bytes
);
  import register_map::*, suite_terms::*;

  function automatic logic [43:0] get(logic [7:0] at);
    return {4'b1000, at, 32'b0};
  endfunction
  function automatic logic [43:0] put(logic [7:0] at, logic [31:0] value);
    return {4'b0100, at, value};
  endfunction
  function automatic logic [43:0] choose(logic [2:0] scheme, logic decrypt, logic slot = 0);
    return put(CTRL, 8 << 24 | scheme << 16 | slot << 14 | decrypt << 4);
  endfunction
  function automatic logic [43:0] last(int bytes);
    return {4'b0010, DATA_IN, 32'(32 + bytes)};
  endfunction
  localparam logic [43:0] WHOLE = {4'b0010, DATA_IN, 32'd16}, RESULT = {4'b0001, DATA_OUT, 32'd0};

  localparam int LENGTH = 48;
  localparam logic [0:LENGTH-1][43:0] ACTIONS = {
    put(DATA_IN, 0), put(IRQ_ENABLE, 7), choose(CHAINED, 0, 1), put(COMMAND, 2), WHOLE, RESULT, last(3), RESULT,
    choose(GCM, 0), put(KEY, 'h2b7e1516), put(KEY, 'h28aed2a6), put(KEY, 'habf71588), put(KEY, 'h09cf4f3c),
    last(8), last(0), last(5), RESULT, put(COMMAND, 4), get(STATUS), get(CONTEXT), put(COMMAND, 8), last(8), RESULT,
    choose(CCM, 1), put(AAD_BYTES, 15), put(TEXT_BYTES, 2), last(7), last(15), last(2), RESULT, last(8), RESULT,
    choose(CMAC, 0), last(9), last(8), RESULT,
    choose(XTS, 1), put(TEXT_BYTES, 17), last(16), WHOLE, last(1), RESULT, RESULT,
    get(OUTCOME), put(LOCK, 1), put(COMMAND, 1), get(STATUS), get(ID)};

  logic [7:0] place = 0;
  always_ff @(posedge top.clk) if (top.live && next && place != LENGTH - 1) place <= place + 1'b1;
  assign {reads, writes, sends, receives, address, word} = ACTIONS[place];

  wire presented = bench.pins.core.messages.presented;
  wire result expected = bench.pins.core.messages.expected;
  for (genvar scheme = CHAINED; scheme <= XTS; scheme++)
    if (scheme != GMAC) witness function_is_the_standards (presented && bench.pins.core.regs.how.scheme == scheme && expected.data != 0);
  witness function_judges_rightly (presented && expected.wrong);
  witness function_keeps_framing (presented && expected.ragged);
  witness order_invents_nothing (bench.pins.core.messages.out_valid);
  witness order_counts_results (bench.pins.core.messages.tracked && bench.pins.core.owed == 2);
  witness order_settings_wait (bench.pins.core.regs.amends);
  witness handshake_holds_output (bench.pins.core.messages.stalled);
  witness progress_work_ends (bench.pins.core.messages.silence != 0);
  witness busy_only_in_a_message (bench.hint.working && bench.pins.core.owed == 0);
  witness products_are_followed (bench.pins.core.messages.products.is_whole);

  witness settings_are_legal (bench.pins.core.regs.how.scheme != CHAINED);
  witness words_are_counted (bench.pins.core.regs.count == 3);
  witness half_written_is_unused (bench.pins.core.regs.open == bench.pins.core.regs.KEY_WORDS);
  witness messages_have_keys_and_leave (bench.pins.core.regs.under_way);
  witness interrupt_follows_registers (dut.irq);
  witness counters_are_bounded (dut.engine.model.in_flight != 0);
endmodule
