// The registers of the suite peripherals as regs/bluedael.rdl describes them: from the accesses so far,
// the reply that the present one must get, and the settings and keys in force. DATA_OUT's data is the
// business of the front end's checker.
module suite_registers
  import sp800_38a::*, suite_terms::*, suite_rules::*, register_map::*;
#(int DEPTH = 0) (  // CAPS.DEPTH: 0 where data moves over streams
  input logic clk, rst_n, zeroize,
  input logic sideload_valid,
  input logic [1:0] sideload_len,
  input logic [255:0] sideload_key,

  input logic ends, write,  // an access ends on this edge
  input logic [7:0] address,
  input logic [31:0] word,
  input logic [3:0] strobes,
  input logic [2:0] protection,
  output logic refused,
  output logic [31:0] read_data,

  input state now,
  input logic [2:0] owed,
  input logic working, readable,  // STATUS.BUSY and STATUS.OUT_VALID
  input logic outlived,           // a result from before a wipe is still on offer
  input logic arrives,            // a piece is taken,
  input piece in,                 // and is this
  input logic leaves,             // a result is taken,
  input result out,               // and is this
  input logic done, was_done,     // DONE on this edge; or on the last, where the pins show it only now

  output logic irq
);
  localparam logic [1:0] NOTHING = 0, KEY_WORDS = 1, IV_WORDS = 2, BLOCK_WORDS = 3;
  localparam bit STREAM = DEPTH == 0;
  localparam logic [5:0] WHOLE_BLOCK = {5'd16, 1'b0};

  typedef struct packed {
    logic [1:0] size;
    logic [0:7][31:0] words;
    logic valid, sideloaded;
  } key_slot;

  typedef struct packed {
    logic [9:0] modes;
    logic decrypt, encrypt, suspend, key;
  } slot_lock;

  settings how;
  logic slot, swap, chained;
  logic [1:0] key_len;
  key_slot [1:0] slots;
  slot_lock [1:0] locks;
  logic no_sideload, privileged, secure;
  logic [2:0] irq_enable, irq_latched;
  logic [3:0] outcome;
  logic iv_valid, paused;
  logic [1:0] open;   // what is half-written,
  logic [2:0] count;  // and how many of its words there are
  logic [0:2][31:0] words;
  logic [5:0] announced;  // the next block's bytes, and whether it is a last one

  wire [2:0] irq_status = irq_latched | 3'(was_done);
  assign irq = (irq_status & irq_enable) != 0;

  // ---- Keys and locks
  wire key_slot own = slot ? slots[1] : slots[0], other = slot ? slots[0] : slots[1];
  wire slot_lock own_lock = slot ? locks[1] : locks[0];
  wire slot_lock lock = how.scheme == XTS ? locks[0] | locks[1] : own_lock;
  wire equal_keys = slots[0].words[0:3] == slots[1].words[0:3] && (slots[0].size == 0 || slots[0].words[4:7] == slots[1].words[4:7]);
  wire has_keys = own.valid && (how.scheme == XTS -> other.valid && other.size == own.size && own.size != 1);
  wire [3:0] mode_bit = how.scheme == CHAINED ? 4'(how.op.mode) : 4'(how.scheme) + 4'd4;
  wire is_locked = (lock.modes >> mode_bit & 10'd1) != 0 || (how.op.decrypt ? lock.decrypt : lock.encrypt);

  // ---- What may be done when
  wire prepared = open == NOTHING && !paused && has_keys && !is_locked && (how.scheme == CHAINED && how.op.mode != ECB -> iv_valid);
  wire drained = open == NOTHING && !working && owed == 0 && !outlived;
  wire idle = drained && now.at == 0;
  wire still = drained && !(STREAM && arrives);
  wire settable = idle && still;
  wire savable = drained && paused && !lock.suspend;
  wire restorable = savable && how.scheme != CHAINED;
  wire has_rights = (secure -> !protection[1]) && (privileged -> protection[0]);

  function automatic logic [31:0] ordered(logic [31:0] value);
    return swap ? {value[7:0], value[15:8], value[23:16], value[31:24]} : value;
  endfunction

  wire [0:7][31:0] context_words = {now.chain, now.nonce};
  wire at_context = address inside {CONTEXT_0, CONTEXT_1, CONTEXT_2, CONTEXT_3, CONTEXT_4, CONTEXT_5, CONTEXT_6, CONTEXT_7};
  wire settings wanted = {word[18:16], word[2:0], word[4], word[28:24]};
  wire [4:0] command = word[4:0];
  localparam logic [4:0] SIDELOAD = 2, SUSPEND = 4, RESUME = 8, ABORT = 16;

  logic may_read, may_write;
  always_comb begin
    {may_read, read_data} = {1'b1, 32'b0};
    case (address)
      ID: read_data = 32'hae50_0101;
      CAPS: read_data = 32'h001e_071f | 32'(STREAM) << 16 | DEPTH << 12;
      CTRL: read_data = 32'(how.op.mode) | 32'(how.op.decrypt) << 4 | 32'(key_len) << 8 | 32'({slot, swap, chained}) << 12
                        | 32'(how.scheme) << 16 | 32'(how.tag_bytes) << 24;
      STATUS: read_data = 32'({drained && paused, prepared, working, own.sideloaded, readable, iv_valid, own.valid, idle});
      DATA_OUT: may_read = !STREAM && owed != 0;
      IRQ_ENABLE: read_data = 32'(irq_enable);
      IRQ_STATUS: read_data = 32'(irq_status);
      IV_OUT_0, IV_OUT_1, IV_OUT_2, IV_OUT_3: {may_read, read_data} = {idle, ordered(context_words[{1'b0, address[3:2]}])};
      OUTCOME: read_data = 32'(outcome);
      LOCK: read_data = 32'({own_lock.modes, 4'b0, own_lock[3:0]});
      ACCESS: read_data = 32'({no_sideload, privileged, secure});
      AAD_BYTES: {may_read, read_data} = {drained, now.aad_bytes};
      TEXT_BYTES: {may_read, read_data} = {drained, now.text_bytes};
      COUNT: {may_read, read_data} = {drained, now.at[31:0]};
      POSITION: {may_read, read_data} = {drained, now.at[63:32]};
      default: {may_read, read_data} = {at_context && savable, ordered(context_words[address[4:2]])};
    endcase
    if (!may_read || !has_rights) read_data = 0;

    case (address)
      CTRL: may_write = settable && wanted.op.mode <= CTR && wanted.scheme <= XTS && word[9:8] != 3 && takes_tag(wanted);
      COMMAND: may_write = command[0] || command inside {0, SUSPEND, RESUME} || command == ABORT && still
                           || command == SIDELOAD && settable && sideload_valid && sideload_len != 3 && !own_lock.key && !no_sideload;
      KEY: may_write = open == KEY_WORDS || settable && !own_lock.key;
      IV: may_write = open == IV_WORDS || settable && how.scheme == CHAINED;
      DATA_IN: may_write = !STREAM && (open == BLOCK_WORDS || prepared && owed < DEPTH);
      LAST: may_write = !STREAM && open != BLOCK_WORDS && word[4:0] <= 16;
      IRQ_ENABLE, IRQ_STATUS, OUTCOME, ACCESS: may_write = 1;
      LOCK: may_write = settable;
      AAD_BYTES, TEXT_BYTES: may_write = settable || savable;
      COUNT: may_write = restorable;
      POSITION: may_write = restorable && has_segment(how.scheme, word[31:30]);
      default: may_write = at_context && restorable;
    endcase
  end
  assign refused = !has_rights || (write ? !may_write || strobes != '1 : !may_read);

  // ---- What a write does
  wire written = ends && write && !refused;
  wire commands = written && address == COMMAND;
  wire clear = !rst_n || zeroize || commands && command[0];
  wire aborts = commands && command == ABORT;
  wire rekeyed = commands && command == SIDELOAD || written && (address == KEY || address == CTRL && word[14] != slot);
  wire last_word = count == (address == KEY ? 3 + 2 * key_len : 3);

  wire block_written = written && address == DATA_IN && last_word;
  wire piece whole = {first_bytes(announced[5:1], {words, ordered(word)}), announced[5:1], 1'b0, announced[0]};

  wire amends = aborts || written && (at_context || address inside {IV, AAD_BYTES, TEXT_BYTES, COUNT, POSITION});
  state amended;
  logic [0:7][31:0] amended_words;
  always_comb begin
    {amended, amended_words} = {now, context_words};
    for (int i = 0; i < 8; i++) if (address == IV ? count == i : at_context && address[4:2] == i) amended_words[i] = ordered(word);
    {amended.chain, amended.nonce} = amended_words;
    case (address)
      COMMAND: {amended.at, amended.chain, amended.nonce} = '0;
      AAD_BYTES: amended.aad_bytes = word;
      TEXT_BYTES: amended.text_bytes = word;
      COUNT: amended.at[31:0] = word;
      POSITION: amended.at[63:32] = word;
      default: ;
    endcase
  end

  key_slot stored;
  always_comb begin
    stored = {key_len, count == 0 ? 256'b0 : own.words, last_word, 1'b0};
    for (int i = 0; i < 8; i++) if (count == i) stored.words[i] = ordered(word);
    if (address == COMMAND) stored = {sideload_len, sideload_key, 2'b11};
  end

  wire may_chain = chained && !in.gapped && in.bytes inside {0, 16};
  wire [3:0] found = {out.wrong && how.scheme == XTS, out.wrong && how.scheme != XTS, out.ragged, out.closes && !out.wrong && !out.ragged};

  always_ff @(posedge clk) begin
    irq_latched <= irq_status & ~(written && address == IRQ_STATUS ? word[2:0] : 3'b0) | {zeroize, leaves && out.ragged, done};
    outcome <= outcome & ~(written && address == OUTCOME ? word[3:0] : 4'b0) | (leaves && !outlived ? found : 4'b0);
    for (int i = 0; i < 2; i++) begin
      if (slot == i && (written && address == KEY || commands && command == SIDELOAD)) slots[i] <= stored;
      if (slot == i && written && address == LOCK) locks[i] <= own_lock | {word[17:8], word[3:0]};
    end
    if (written) begin
      case (address)
        CTRL: begin
          {how, slot, swap, chained, key_len} <= {wanted, word[14:13], STREAM && word[12], word[9:8]};
          if (wanted.scheme != CHAINED) iv_valid <= 0;
        end
        IRQ_ENABLE: irq_enable <= word[2:0];
        COMMAND: if (command inside {SUSPEND, RESUME}) paused <= command == SUSPEND;
        IV: iv_valid <= last_word;
        LOCK: if (word[0] && own.sideloaded) no_sideload <= 1;
        ACCESS: {no_sideload, privileged, secure} <= {no_sideload, privileged, secure} | word[2:0];
        LAST: announced <= {word[4:0], 1'b1};
        default: ;
      endcase
      if (address inside {KEY, IV, DATA_IN}) begin
        for (int i = 0; i < 3; i++) if (count == i) words[i] <= ordered(word);
        count <= last_word ? '0 : count + 1'b1;
        open <= last_word ? NOTHING : address == KEY ? KEY_WORDS : address == IV ? IV_WORDS : BLOCK_WORDS;
      end
    end
    if (arrives && in.last && how.op.mode != ECB && !may_chain) iv_valid <= 0;
    if (clear || aborts || block_written) announced <= WHOLE_BLOCK;
    if (clear || aborts) {iv_valid, paused} <= '0;
    if (clear) {slots, outcome, open, count} <= '0;
    if (!rst_n) {how, slot, swap, chained, key_len, locks, no_sideload, privileged, secure, irq_enable, irq_latched} <= '0;
  end

  wire under_way = working || owed != 0 || open == BLOCK_WORDS;
  claim settings_are_legal (how.op.mode <= CTR && how.scheme <= XTS && takes_tag(how) && key_len != 3 && (chained -> STREAM)
                            && slots[0].size != 3 && slots[1].size != 3 && announced[5:1] <= 16);
  claim words_are_counted ((open == NOTHING) == (count == 0) && count <= (open == KEY_WORDS ? 3 + 2 * key_len : 3)
                           && (STREAM -> open != BLOCK_WORDS));
  claim half_written_is_unused ((open == KEY_WORDS -> !own.valid && !own_lock.key) && (open == IV_WORDS -> !iv_valid)
                                && (open inside {KEY_WORDS, IV_WORDS} -> !under_way && !outlived));
  claim messages_have_keys_and_leave (under_way -> has_keys && !is_locked);
endmodule
