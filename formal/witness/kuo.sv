// A host that runs one block through rijndael_processor, and what each property of
// checkers/processor.sv and checkers/four_phase.sv speaks of.
module kuo_run (
  output logic rst_n, op_req, in_req, out_req,
  output logic [3:0] op,
  output logic [15:0] in_data
);
  // Each step is one handshake. The first instruction is out of order.
  logic [5:0] step = 0;
  logic asking = 0;
  wire word_in = step inside {[2:9], [11:18]}, word_out = step inside {[21:28]};
  wire acknowledged = word_in ? dut.in_ack : word_out ? dut.out_ack : dut.op_ack;
  always_ff @(posedge top.clk)
    if (top.live) begin
      asking <= !acknowledged;
      if (asking && acknowledged) step <= step + 1;
    end

  assign rst_n = top.live;
  assign {op_req, in_req, out_req} = {3{asking && !acknowledged}} & {!word_in && !word_out, word_in, word_out};
  assign in_data = 16'h9e37 * step;
  always_comb
    case (step)
      0, 20: op = bench.check.OUTPUT_DATA;
      1: op = bench.check.INPUT_KEY;
      10: op = bench.check.INPUT_DATA;
      19: op = bench.check.ENCRYPT;
      default: op = bench.check.RESET;
    endcase

  witness error_is_the_verdict (bench.check.op_done && dut.error);
  witness error_leads_and_holds (dut.op_ack && dut.error);
  witness instruction_waits_for_work (bench.check.op_done && bench.check.opcode == bench.check.OUTPUT_DATA && !dut.error);
  witness zeroize_is_instructed (bench.check.was_zeroize);
  witness order_takes_only_words_asked_for (bench.check.in_done);
  witness function_sends_the_result (bench.check.out_done && dut.out_data != 0);
  witness handshake_word_leads_and_holds (dut.out_ack);
  witness quiet_output (!dut.out_ack && dut.out_data != 0);
  witness engine_gets_the_key (bench.check.key_valid);
  witness engine_gets_each_pass (bench.check.now.passes_owed != 0);
  witness engine_gets_the_block (bench.check.block_valid);
  witness engine_is_never_stalled (bench.check.result_valid);
  witness progress_work_goes_on (bench.check.stood_still != 0);
  witness counters_are_bounded (dut.engine.model.in_flight != 0);

  four_phase_witnesses instructions (bench.check.instructions.done, bench.check.instructions.was_ack,
                                     bench.check.instructions.earlier, bench.check.instructions.waited);
  four_phase_witnesses words_in (bench.check.words_in.done, bench.check.words_in.was_ack,
                                 bench.check.words_in.earlier, bench.check.words_in.waited);
  four_phase_witnesses words_out (bench.check.words_out.done, bench.check.words_out.was_ack,
                                  bench.check.words_out.earlier, bench.check.words_out.waited);
endmodule

module four_phase_witnesses (input logic done, was_ack, input logic [1:3] earlier, input logic [3:0] waited);
  witness handshake_answers_a_synchronized_request (done);
  witness handshake_follows_the_request_down (was_ack && !earlier[3]);
  witness progress_request_is_answered (waited != 0);
  witness phases_are_in_order (earlier[1] != earlier[2]);
  witness wait_is_for_a_request (waited >= 3);
endmodule
