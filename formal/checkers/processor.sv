// What rijndael_processor promises at its pins: the instruction set as docs/rijndael.md defines it.
//
// A model follows the three handshakes, and knows from them alone what is in order. It also watches
// the engine's ports, to state that the engine gets exactly the host's keys and blocks, and the
// host exactly its results. The engine's own proof then gives the function.
module processor_checker #(
  int STANDSTILL = 1  // the most cycles between two beats of an engine that has work
) (
  input logic clk, rst_n,
  input logic [3:0] op,
  input logic op_req, op_ack, error,
  input logic [15:0] in_data, out_data,
  input logic in_req, in_ack, out_req, out_ack,

  input logic zeroize, key_valid, key_ready, block_valid, block_ready, decrypt, result_valid, result_ready,
  input logic [1:0] key_len, block_len,
  input logic [255:0] key_data, block_data, result_data
);
  // Kuo, Table 1
  localparam logic [3:0]
    RESET = 'b0000, KEY_128 = 'b0010, KEY_192 = 'b0011, KEY_256 = 'b0100,
    BLOCK_128 = 'b1010, BLOCK_192 = 'b1011, BLOCK_256 = 'b1100, INPUT_KEY = 'b0001, INPUT_DATA = 'b1001,
    ENCRYPT = 'b1101, DECRYPT = 'b0101, ENCRYPT_FEEDBACK = 'b1110, DECRYPT_FEEDBACK = 'b0110, OUTPUT_DATA = 'b0111;
  localparam int FEEDBACK_PASSES = 1000;

  typedef struct packed {
    // As the host knows it
    logic [1:0] key_len, block_len;
    logic keyed, receiving_key, receiving_block, has_block, has_result, sending;
    logic [3:0] received, sent;  // words
    logic [0:15][15:0] gathered;
    // Work that the engine has yet to take or finish
    logic key_owed, decrypt, first_pass, in_engine;
    logic [9:0] passes_owed;
    logic [0:15][15:0] result;  // its latest
  } model;

  function automatic logic is_last(logic [3:0] word, logic [1:0] length);
    return word == 7 + 4 * length;
  endfunction

  function automatic logic is_busy(model m);
    return m.key_owed || m.passes_owed != 0 || m.in_engine;
  endfunction

  function automatic logic drops_key(logic [3:0] opcode);
    return opcode inside {RESET, KEY_128, KEY_192, KEY_256, BLOCK_128, BLOCK_192, BLOCK_256};
  endfunction

  function automatic logic in_order(model m, logic [3:0] opcode);
    logic input_empty = !m.receiving_key && !m.receiving_block && !m.has_block;
    logic output_empty = !m.has_result && !m.sending;
    case (opcode)
      RESET: return 1;
      KEY_128, KEY_192, KEY_256, BLOCK_128, BLOCK_192, BLOCK_256: return input_empty && output_empty;
      INPUT_KEY: return input_empty;
      INPUT_DATA: return input_empty && m.keyed;
      ENCRYPT, DECRYPT, ENCRYPT_FEEDBACK, DECRYPT_FEEDBACK: return m.has_block && output_empty;
      OUTPUT_DATA: return m.has_result;
      default: return 0;
    endcase
  endfunction

  function automatic model after_instruction(model m, logic [3:0] opcode);
    if (drops_key(opcode)) m.keyed = 0;
    case (opcode)
      RESET: m = '0;
      KEY_128, KEY_192, KEY_256: m.key_len = 2'(opcode - KEY_128);
      BLOCK_128, BLOCK_192, BLOCK_256: m.block_len = 2'(opcode - BLOCK_128);
      INPUT_KEY: {m.keyed, m.receiving_key, m.received} = {2'b01, 4'd0};
      INPUT_DATA: {m.receiving_block, m.received} = {1'b1, 4'd0};
      OUTPUT_DATA: {m.has_result, m.sending, m.sent} = {2'b01, 4'd0};
      default: begin
        {m.has_block, m.has_result, m.first_pass} = 3'b011;
        m.decrypt = opcode inside {DECRYPT, DECRYPT_FEEDBACK};
        m.passes_owed = opcode inside {ENCRYPT_FEEDBACK, DECRYPT_FEEDBACK} ? 10'(FEEDBACK_PASSES) : 1;
      end
    endcase
    return m;
  endfunction

  function automatic model after_word_in(model m, logic [15:0] word);
    m.gathered[m.received] = word;
    if (m.receiving_key && is_last(m.received, m.key_len)) {m.receiving_key, m.keyed, m.key_owed} = 3'b011;
    if (m.receiving_block && is_last(m.received, m.block_len)) {m.receiving_block, m.has_block} = 2'b01;
    m.received = m.received + 1;
    return m;
  endfunction

  function automatic model after_word_out(model m);
    m.sending = !is_last(m.sent, m.block_len);
    m.sent = m.sent + 1;
    return m;
  endfunction

  // `was` leaves out the acknowledges that rose on the last edge; `now` has them.
  model was, now, next;
  logic op_done, in_done, out_done;
  logic [3:0] opcode;
  logic [15:0] word;

  four_phase_checker #(4, 6) instructions (
    .clk, .rst_n, .req(op_req), .ack(op_ack), .data(op), .due(op == RESET || !is_busy(now)), .done(op_done), .given(opcode));
  four_phase_checker #(16, 3) words_in (
    .clk, .rst_n, .req(in_req), .ack(in_ack), .data(in_data), .due(now.receiving_key || now.receiving_block),
    .done(in_done), .given(word));
  four_phase_checker #(1, 4) words_out (
    .clk, .rst_n, .req(out_req), .ack(out_ack), .data(1'b0), .due(now.sending), .done(out_done), .given());

  always_comb begin
    now = was;
    if (in_done) now = after_word_in(now, word);
    if (out_done) now = after_word_out(now);
    if (op_done && !error) now = after_instruction(now, opcode);

    next = now;
    if (key_valid && key_ready) {next.key_owed, next.gathered} = '0;
    if (result_valid) {next.in_engine, next.result} = {1'b0, result_data};
    if (block_valid && block_ready) begin
      {next.first_pass, next.in_engine, next.passes_owed} = {2'b01, now.passes_owed - 10'd1};
      if (now.first_pass) next.gathered = '0;
    end
  end

  logic was_reset, was_error, was_zeroize, was_busy;
  logic [15:0] was_out_data;
  logic [7:0] stood_still;
  wire engine_moves = zeroize || key_valid && key_ready || block_valid && block_ready || result_valid;
  always_ff @(posedge clk) begin
    stood_still <= rst_n && is_busy(now) && !engine_moves ? stood_still + 1 : 0;
    was <= rst_n ? next : '0;
    {was_reset, was_error, was_out_data} <= {!rst_n, error, out_data};
    {was_zeroize, was_busy} <= rst_n ? {zeroize, is_busy(now)} : '0;
  end

  // ---- Instructions. A refused one leaves the model alone, and so every claim below as it was.
  claim error_is_the_verdict (op_done -> error == !in_order(was, opcode));
  claim error_leads_and_holds (was_reset ? !error : op_ack || !instructions.earlier[3] -> error == was_error);
  claim instruction_waits_for_work (op_done && opcode != RESET -> !was_busy);
  claim zeroize_is_instructed (was_zeroize == (op_done && !error && drops_key(opcode)));

  // ---- Words
  claim order_takes_only_words_asked_for (in_done -> was.receiving_key || was.receiving_block);
  claim function_sends_the_result (out_done -> was.sending && out_data == was.result[was.sent]);
  claim handshake_word_leads_and_holds (out_ack -> out_data == was_out_data);
  claim quiet_output (!out_ack && out_data != 0
                      -> words_out.earlier[3] && was.sending && out_data == was.result[was.sent]);

  // ---- The engine is offered what it is owed, without delay, and is never stalled.
  claim engine_gets_the_key (key_valid == now.key_owed
                             && (key_valid -> {key_len, block_len, key_data} == {now.key_len, now.block_len, now.gathered}));
  claim engine_gets_each_pass (block_valid == (now.passes_owed != 0 && (!now.in_engine || result_valid)));
  claim engine_gets_the_block (block_valid -> now.keyed && !now.key_owed && decrypt == now.decrypt
                               && block_data == (now.first_pass ? now.gathered : next.result));
  claim engine_is_never_stalled (result_ready);
  // Each beat leaves less owed, so a waiting instruction becomes due.
  claim progress_work_goes_on (stood_still <= STANDSTILL);
endmodule
