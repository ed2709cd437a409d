// The registers of the five-mode peripherals as regs/bluedael.rdl describes them: from the accesses
// so far, the reply that the present one must get, and the settings in force. DATA_OUT's data is the
// business of the modes checker.
module register_model
  import sp800_38a::*, register_map::*;
#(int DEPTH = 0) (  // CAPS.DEPTH: 0 where data moves over streams
  input logic clk, rst_n, zeroize,
  input logic sideload_valid,
  input logic [1:0] sideload_len,
  input logic [255:0] sideload_key,

  input logic ends, write,  // an access ends on this edge
  input logic [7:0] address,
  input logic [31:0] word,
  input logic [3:0] strobes,
  output logic refused,
  output logic [31:0] read_data,

  input logic [7:0] owed,
  input block chain,
  input logic busy, readable,     // a message is open or a result outlived a wipe; STATUS.OUT_VALID
  input logic arriving, iv_spent, // a stream beat is taken; it clears STATUS.IV_VALID
  input logic done, ragged,       // events of this edge
  input logic was_done,           // DONE, where the pins show it only after its edge

  output logic irq
);
  localparam logic [1:0] NOTHING = 0, KEY_WORDS = 1, IV_WORDS = 2, BLOCK_WORDS = 3;
  localparam bit STREAM = DEPTH == 0;

  operation op;
  logic [1:0] key_len;
  logic chained;
  logic [2:0] irq_enable, irq_latched;
  logic key_valid, iv_valid, sideloaded;
  logic [1:0] open;  // what is half-written,
  logic [2:0] count; // and how many of its words there are
  logic [1:0] key_size;
  logic [0:7][31:0] key;
  logic [0:2][31:0] words;

  wire [2:0] irq_status = irq_latched | 3'(was_done);
  assign irq = (irq_status & irq_enable) != 0;

  wire idle = open == NOTHING && owed == 0 && !busy;
  wire settable = idle && !arriving;
  wire prepared = open == NOTHING && key_valid && (op.mode == ECB || iv_valid);
  wire [0:3][31:0] chain_words = chain;

  logic may_read, may_write;
  always_comb begin
    {may_read, read_data} = {1'b1, 32'b0};
    case (address)
      ID: read_data = 32'hae50_0100;
      CAPS: read_data = 32'h000e_071f | 32'(STREAM) << 16 | DEPTH << 12;
      CTRL: read_data = 32'(op.mode) | 32'(op.decrypt) << 4 | 32'(key_len) << 8 | 32'(chained) << 12;
      STATUS: read_data = 32'({sideloaded, readable, iv_valid, key_valid, idle});
      DATA_OUT: may_read = !STREAM && owed != 0;
      IRQ_ENABLE: read_data = 32'(irq_enable);
      IRQ_STATUS: read_data = 32'(irq_status);
      IV_OUT_0, IV_OUT_1, IV_OUT_2, IV_OUT_3: {may_read, read_data} = idle ? {1'b1, chain_words[address[3:2]]} : '0;
      default: may_read = 0;
    endcase
    case (address)
      CTRL: may_write = settable && word[2:0] <= CTR && word[9:8] != 3;
      COMMAND: may_write = word[0] || !word[1] || settable && sideload_valid && sideload_len != 3;
      KEY: may_write = settable || open == KEY_WORDS;
      IV: may_write = settable || open == IV_WORDS;
      DATA_IN: may_write = !STREAM && (open == BLOCK_WORDS || prepared && owed < DEPTH);
      IRQ_ENABLE, IRQ_STATUS: may_write = 1;
      default: may_write = 0;
    endcase
  end
  assign refused = write ? !may_write || strobes != '1 : !may_read;

  wire written = ends && write && !refused;
  wire clear = !rst_n || zeroize || written && address == COMMAND && word[0];
  wire last_word = count == (address == KEY ? 3 + 2 * key_len : 3);
  wire iv_written = written && address == IV && last_word;
  wire block_written = written && address == DATA_IN && last_word;
  wire block whole = {words, word};

  always_ff @(posedge clk) begin
    irq_latched <= irq_status & ~(written && address == IRQ_STATUS ? word[2:0] : 3'b0) | {zeroize, ragged, done};
    if (iv_spent) iv_valid <= 0;
    if (written) begin
      case (address)
        CTRL: {op, key_len, chained} <= {word[2:0], word[4], word[9:8], STREAM && word[12]};
        IRQ_ENABLE: irq_enable <= word[2:0] & {1'b1, STREAM, 1'b1};
        COMMAND: if (word[1]) {key_valid, sideloaded, key_size, key} <= {2'b11, sideload_len, sideload_key};
        KEY: begin
          if (count == 0) key <= '0;
          key[count] <= word;
          {key_valid, sideloaded, key_size} <= {last_word, 1'b0, key_len};
        end
        IV: iv_valid <= last_word;
        default: ;
      endcase
      if (address == KEY || address == IV || address == DATA_IN) begin
        if (count < 3) words[count] <= word;
        count <= last_word ? '0 : count + 1'b1;
        open <= last_word ? NOTHING : address == KEY ? KEY_WORDS : address == IV ? IV_WORDS : BLOCK_WORDS;
      end
    end
    if (clear) {key_valid, iv_valid, sideloaded, open, count} <= '0;
    if (!rst_n) {op, key_len, chained, irq_enable, irq_latched} <= '0;
  end

  claim settings_are_legal (op.mode <= CTR && key_len != 3 && (chained -> STREAM) && (key_valid -> key_size != 3));
  claim words_are_counted ((open == NOTHING) == (count == 0) && count <= (open == KEY_WORDS ? 3 + 2 * key_len : 3));
  claim half_written_is_unused ((open == KEY_WORDS -> !key_valid) && (open == IV_WORDS -> !iv_valid)
                                && (open == KEY_WORDS || open == IV_WORDS -> owed == 0 && !busy));
  claim beats_have_a_key (owed != 0 || open == BLOCK_WORDS -> key_valid);
  claim blocks_fit (STREAM ? open != BLOCK_WORDS : owed + 8'(open == BLOCK_WORDS) <= DEPTH);
endmodule
