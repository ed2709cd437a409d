// Puts its checker and its glue on rijndael_processor. LATENCY and PATIENCE are its engine's.
module kuo_bench #(int LATENCY = 1, int PATIENCE = 0);
  processor_checker #(LATENCY > PATIENCE ? LATENCY : PATIENCE + 1) check (
    .clk(top.clk), .rst_n(dut.rst_n), .op(dut.op), .op_req(dut.op_req), .op_ack(dut.op_ack), .error(dut.error),
    .in_data(dut.in_data), .in_req(dut.in_req), .in_ack(dut.in_ack),
    .out_data(dut.out_data), .out_req(dut.out_req), .out_ack(dut.out_ack),
    .zeroize(dut.engine.zeroize), .key_valid(dut.engine.key_valid), .key_ready(dut.engine.key_ready),
    .key_data(dut.engine.key_data), .key_len(dut.engine.key_len), .block_len(dut.engine.block_len),
    .block_valid(dut.engine.in_valid), .block_ready(dut.engine.in_ready),
    .block_data(dut.engine.in_data), .decrypt(dut.engine.in_decrypt),
    .result_valid(dut.engine.out_valid), .result_ready(dut.engine.out_ready), .result_data(dut.engine.out_data));

  // Reset empties both modules and zeroizes the engine. The word on the pins is under Quiet output.
  localparam logic [1:0] EMPTY = 0;
  claim zeroize_leaves_no_copy ((dut.inputs_stage == EMPTY -> dut.inputs_gathered == 0)
                                && (dut.outputs_stage == EMPTY -> dut.outputs_unsent == 0));

  kuo_glue glue ();
endmodule
