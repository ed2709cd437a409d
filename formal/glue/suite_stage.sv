// Says what the suite's datapath will hold, and give, once the multiplier and the step in its retiring
// stage have finished. The rest of the glue speaks only of those values.
module suite_stage
  import sp800_38a::block, suite_terms::*;
(
  input logic holding,  // the front end has a result, and so takes no other
  output block chain, nonce, hash_key,
  output logic emits, awaits, hashes, retiring, multiplies,
  output result staged
);
  localparam logic [2:0] SAME = 0, INCREMENTED = 2, FOR_CMAC = 3, FOR_XTS = 4;
  localparam logic [1:0] TO_CHAIN = 0, TO_NONCE = 1, TO_HASH_KEY = 2, TO_PRODUCT = 3;
  localparam logic [1:0] SILENT = 0, VERDICT = 2;

  wire struct packed {
    logic awaits;
    logic [2:0] chain;
    logic adds_mask, adds_result;
    logic [1:0] destination;
    logic drops_chain, drops_nonce;
    logic [1:0] emission;
    logic shows_mask, shows_chain;
    logic [15:0] keep;
    logic last, closes, ragged;
  } op = dut.path_step;

  function automatic block only(logic [15:0] keep, block data);
    for (int i = 0; i < 16; i++) only[8*i+:8] = keep[i] ? data[8*i+:8] : 8'h00;
  endfunction

  // ---- The multiplier
  wire [3:0] runs = pins.core.messages.products.runs;
  wire multiplying = runs != 8;

  // The registers as the step will find them. They are copies, so that the solver can reason about
  // the step before this one and about the next one separately.
  block settled, found_nonce, found_hash_key;
  always_ff @(posedge top.clk) begin
    if (retiring) {settled, found_nonce, found_hash_key} <= {chain, nonce, hash_key};
    if (pins.core.regs.amends) {settled, found_nonce} <= {pins.core.regs.amended.chain, pins.core.regs.amended.nonce};
    if (pins.core.regs.rekeyed) found_hash_key <= '0;
    if (pins.core.regs.clear) {settled, found_nonce, found_hash_key} <= '0;
  end

  claim chain_settles (settled == (dut.afterReset ? '0 : multiplying ? pins.core.messages.products.followed.product : dut.path_chain));
  claim nonce_is_found (found_nonce == (dut.afterReset ? '0 : dut.path_nonceBlock));
  claim hash_key_is_found (found_hash_key == (dut.afterReset ? '0 : dut.path_hashKey));
  claim turn_is_counted (runs <= 8 && dut.path_turn == 8'h80 >> runs);
  claim product_is_followed (multiplying -> pins.core.messages.products.followed.is_true
                             && dut.path_hashKey == pins.core.messages.products.followed.x);
  claim product_grows (multiplying -> dut.path_chain == pins.core.messages.products.z);
  claim multiplicand_moves (multiplying -> dut.path_multiplicand == pins.core.messages.products.followed.y);

  // ---- The step
  wire block mask = dut.path_addend, ciphered = op.awaits ? dut.engine.model.result : '0;
  wire block term = op.chain == SAME ? settled : op.chain == INCREMENTED ? settled + 1'b1
                  : op.chain == FOR_CMAC ? sp800_38b::next_subkey(settled) : op.chain == FOR_XTS ? sp800_38e::times_alpha(settled) : '0;
  wire block bus = term ^ (op.adds_mask ? mask : '0) ^ (op.adds_result ? only(op.keep, ciphered) : '0);
  wire block shown = only(op.keep, ciphered ^ (op.shows_mask ? mask : '0) ^ (op.shows_chain ? settled : '0));

  assign {emits, awaits, multiplies} = {op.emission != SILENT, op.awaits, op.destination == TO_PRODUCT};
  assign hashes = multiplying || multiplies || op.destination == TO_HASH_KEY;
  assign retiring = dut.path_occupied && !multiplying && (awaits -> dut.engine.model.out_valid) && !(emits && holding);

  assign chain = op.drops_chain ? '0 : op.destination == TO_CHAIN ? bus : multiplies ? pins.core.messages.products.kept.product : settled;
  assign nonce = op.drops_nonce ? '0 : op.destination == TO_NONCE ? bus : found_nonce;
  assign hash_key = op.destination == TO_HASH_KEY ? bus : found_hash_key;

  wire spoiled = pins.core.regs.how.scheme == XTS && pins.core.regs.equal_keys, judges = op.emission == VERDICT;
  assign staged = {spoiled || judges ? 128'b0 : shown, spoiled || judges && shown != 0, judges ? 16'b0 : op.keep, op[2:0]};

  claim empty_stage_rests (!dut.path_occupied -> op == 0);
  claim step_is_sensible ((op.adds_result -> awaits) && !(op.drops_nonce && op.destination == TO_NONCE) && !(op.drops_chain && multiplies));
  claim product_is_wanted (multiplies -> pins.core.messages.products.kept.is_true && pins.core.messages.products.kept.y == bus
                                         && pins.core.messages.products.kept.x == found_hash_key);
endmodule
