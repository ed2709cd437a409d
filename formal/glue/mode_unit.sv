// Ties what the five-mode peripherals share (registers, loader, mode unit and the engine's model) to
// the checkers `pins.regs` and `pins.modes`. From oldest to newest, the beats owed are in the
// front end's buffer, in the engine, and in the entry register.
module mode_unit_ties
  import sp800_38a::*, beats::*;
#(int CAPACITY = 1, int LATENCY = 1, int PATIENCE = 0) (
  input logic [1:0] buffered,
  input beat [1:0] buffer,  // the oldest at 0
  output logic [15:0] refusals
);
  // ---- Registers and loader
  wire operation op = pins.regs.op;
  wire [1:0] open = pins.regs.open;
  wire [2:0] count = pins.regs.count;
  wire key_valid = pins.regs.key_valid, key_waiting = dut.loader_keyWaiting;
  wire [0:7][31:0] key = pins.regs.key;
  wire [0:7][31:0] words = {dut.loader_words_0, dut.loader_words_1, dut.loader_words_2, dut.loader_words_3,
                            dut.loader_words_4, dut.loader_words_5, dut.loader_words_6, dut.loader_words_7};

  claim same_control ({dut.unit_current, dut.keySize, dut.chained} == {op, pins.regs.key_len, pins.regs.chained});
  claim same_interrupts ({dut.irqEnable, dut.irqStatus} == {pins.regs.irq_enable, pins.regs.irq_status});
  claim same_flags ({dut.loader_open, dut.loader_count, dut.loader_keyValid, dut.loader_ivValid, dut.loader_keySideloaded}
                    == {open, count, key_valid, pins.regs.iv_valid, pins.regs.sideloaded});

  localparam logic [1:0] NOTHING = 0, KEY_WORDS = 1;
  for (genvar i = 0; i < 8; i++) begin : word
    claim holds_key_so_far (open == KEY_WORDS -> key[i] == (i < count ? words[i] : '0));
    if (i < 3) claim holds_block_so_far (open != KEY_WORDS && i < count -> words[i] == pins.regs.words[i]);
    if (i > 3) claim is_zero_without_key (!key_waiting && !(open == KEY_WORDS && i < count) -> words[i] == 0);
  end

  claim key_waits_whole (key_waiting -> key_valid && open == NOTHING && dut.unit_inFlight == 0 && buffered == 0
                         && {dut.loader_keySize, words} == {pins.regs.key_size, key});
  claim engine_has_key (key_valid && !key_waiting
                        -> dut.engine.model.has_key && dut.engine.model.key_match == pins.modes.known_key);

  // ---- Beats
  wire [7:0] in_flight = 8'(dut.unit_inFlight);
  wire entered = dut.unit_entered, serial = next_chain_has_output(op);
  wire beat entry = dut.unit_entry;
  wire beat [CAPACITY-1:0] masks = dut.unit_masks;

  claim beats_are_counted (pins.modes.owed == 8'(buffered) + in_flight + 8'(entered)
                           && dut.engine.model.in_flight == in_flight && in_flight <= (serial ? 1 : CAPACITY));

  // The output's share of the chaining value once 0, 1 or 2 beats have left the buffer.
  block out_share[3];
  assign out_share[0] = pins.modes.out_share;
  for (genvar i = 0; i < 2; i++) assign out_share[i+1] = serial && i < buffered && buffer[i].keep != 0 ? buffer[i].data : out_share[i];

  // The input's share before the beat in the entry register.
  block entry_share;
  always_ff @(posedge top.clk) if (pins.modes.in_taken) entry_share <= pins.modes.in_share;
  wire block in_share = entered ? entry_share : pins.modes.in_share;

  claim entry_moves_chain (entered -> pins.modes.in_share
                           == (entry.keep != 0 ? next_chain_from_input(op, entry_share, entry.data) : entry_share));
  claim output_shares_only_by_feedback (!serial -> out_share[0] == 0);
  claim chain_is_current (serial && in_flight != 0 && masks[0].keep != 0 ? in_share == (op.mode == OFB ? masks[0].data : '0)
                                                                         : dut.unit_chaining == (in_share ^ out_share[2]));

  // ---- The followed beat
  wire tracked = pins.modes.tracked;
  wire [7:0] ahead = pins.modes.ahead, slot = 8'(buffered) + in_flight - 1'b1 - ahead;
  wire beat followed = pins.modes.followed;
  wire block chain = pins.modes.followed_share ^ out_share[ahead < 2 ? ahead[1:0] : 2'd2];
  wire known = pins.modes.is_known(chain);

  // Selected by comparisons, since an index into 146-bit elements would cost the solver a multiplier.
  wire beat result = ahead[0] ? buffer[1] : buffer[0];
  beat mask;
  always_comb begin
    mask = masks[0];
    for (int i = 1; i < CAPACITY; i++) if (slot == 8'(i)) mask = masks[i];
  end

  claim followed_in_entry (tracked && ahead == 8'(buffered) + in_flight
                           -> entry == followed && entry_share == pins.modes.followed_share);
  claim followed_in_engine (tracked && ahead >= buffered && ahead < 8'(buffered) + in_flight
                            -> mask == {output_text(op, chain, followed.data, '0), followed[17:0]}
                               && (known -> dut.engine.model.is_known[slot[5:0]]));
  claim followed_in_buffer (tracked && ahead < buffered
                            -> result[17:0] == followed[17:0] && (known -> result.data == pins.modes.expected(chain)));

  // ---- Progress: the longest that a result can still take
  assign refusals = 16'(dut.engine.model.refusals);
  wire [15:0] until_taken = 16'(PATIENCE + 2) - refusals;
  wire [15:0] until_result = in_flight != 0 ? 16'(LATENCY) - 16'(dut.engine.model.silence)
                           : until_taken + 16'(key_waiting ? PATIENCE + 2 + LATENCY : LATENCY);

  claim offer_is_held (refusals != 0 -> dut.engine.model.owes_answer && dut.engine.model.offer == dut.engine.model.last_offer);
  claim result_is_in_time (buffered == 0 -> (pins.modes.owed == 0 ? pins.modes.silence == 0
                           : pins.modes.silence + until_result <= 2 * (PATIENCE + 2) + LATENCY));

  // ---- Zeroize, and the key's stay in the loader
  logic was_wiped, was_handed_over;
  always_ff @(posedge top.clk) {was_wiped, was_handed_over} <= {pins.regs.clear, dut.engine.model.key_taken};
  claim zeroize_reaches_engine (pins.regs.clear == dut.engine.model.clear);
  claim zeroize_clears_secrets (was_wiped -> {words, entry, masks, dut.unit_chaining} == 0);
  claim key_leaves_no_copy (was_handed_over -> words == 0);
endmodule
