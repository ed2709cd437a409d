// Ties rijndael_processor's registers to the model in checkers/processor.sv.
module kuo_glue;
  localparam logic [1:0] EMPTY = 0, FILLING = 1, GATHERED = 2;  // the input module
  localparam logic [1:0] FULL = 1, DRAINING = 2;                // the output module
  localparam logic [1:0] ABSENT = 0, COMING = 1, LOADED = 2;    // the key module
  localparam logic [1:0] IDLE = 0, STARTING = 1, RUNNING = 2;   // the cipher module

  wire receiving = check.now.receiving_key || check.now.receiving_block;
  wire ciphering = check.now.passes_owed != 0 || check.now.in_engine;
  wire [1:0] input_length = check.now.receiving_key ? check.now.key_len : check.now.block_len;
  wire [3:0] last_sent = 7 + 4 * check.now.block_len;

  claim synchronizers (
       {dut.host_sampled, dut.host_synchronized} == check.instructions.earlier[1:2]
    && {dut.inputs_host_sampled, dut.inputs_host_synchronized} == check.words_in.earlier[1:2]
    && {dut.outputs_host_sampled, dut.outputs_host_synchronized} == check.words_out.earlier[1:2]);

  claim controller (dut.fetched -> !dut.op_ack && check.instructions.earlier == '1 && dut.opcode == check.opcode);

  // A word that ends a transfer can put a refused instruction in order, which is then judged again.
  wire in_order = check.in_order(check.now, dut.opcode);
  claim instruction_is_on_time (!dut.op_ack ->
       (check.instructions.waited >= 3 -> dut.fetched)
    && (check.instructions.waited >= 4 -> dut.refused || in_order)
    && (check.instructions.waited >= 5 -> !dut.refused && in_order));

  claim one_use_of_the_input_register (
       $countones({check.now.receiving_key, check.now.key_owed, check.now.receiving_block, check.now.has_block, ciphering}) <= 1
    && (check.now.receiving_key -> !check.now.keyed)
    && (check.now.key_owed || check.now.receiving_block || check.now.has_block || ciphering -> check.now.keyed));
  claim input_module (
       dut.inputs_stage == (receiving ? FILLING : check.now.key_owed || check.now.has_block || check.now.first_pass ? GATHERED : EMPTY)
    && dut.inputs_gathered == check.now.gathered
    && (receiving -> dut.inputs_index == check.now.received && dut.inputs_length == input_length));

  claim key_module (
       dut.keys_stage == (check.now.receiving_key || check.now.key_owed ? COMING : check.now.keyed ? LOADED : ABSENT)
    && dut.keys_chosen == {check.now.key_len, check.now.block_len} && check.now.key_len != 3 && check.now.block_len != 3
    && (dut.keys_stage == LOADED -> dut.engine.model.has_key));

  claim cipher_module (
       dut.cipher_stage == (check.now.first_pass ? STARTING : ciphering ? RUNNING : IDLE)
    && dut.engine.model.in_flight == check.now.in_engine
    && (check.now.first_pass -> check.now.passes_owed != 0 && !check.now.in_engine)
    && (ciphering -> check.now.has_result && dut.cipher_direction == check.now.decrypt
                     && dut.cipher_repeats == check.now.passes_owed - 10'(check.now.first_pass)));

  claim wait_is_the_engines (check.stood_still != 0 -> (check.now.in_engine
    ? check.stood_still <= dut.engine.model.silence
    : check.stood_still <= dut.engine.model.refusals && dut.engine.model.owes_answer
      && dut.engine.model.offer == dut.engine.model.last_offer));

  wire result_is_held = check.now.has_result && !check.now.first_pass && !check.now.in_engine;
  claim output_module (
       dut.outputs_stage == (check.now.sending ? DRAINING : result_is_held ? FULL : EMPTY)
    && (result_is_held -> dut.outputs_unsent == check.now.result)
    && (check.now.sending -> !check.now.has_result && check.now.sent <= last_sent
                             && dut.outputs_remaining == last_sent - check.now.sent
                             && dut.outputs_unsent == check.now.result << 16 * check.now.sent));
  claim word_is_shown (dut.outputs_shown && !dut.out_ack && check.now.sending
                       -> dut.outputs_word == check.now.result[check.now.sent]);
  claim word_is_on_time (check.words_out.waited >= 3 -> dut.outputs_shown);
endmodule
