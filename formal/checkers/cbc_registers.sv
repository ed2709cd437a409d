// What Mangard's modules promise at their pins, for any order of accesses: the register map
// `cell_apb`, ECB and CBC as SP 800-38A defines them, and the exact length of every wait.
//
// Like checkers/engine.sv, it follows each block for which the cipher's key, direction and input
// are the trace's. Those are free, so every block of every run is followed in some proof. All that
// it knows, it has from the pins.
module cbc_registers_checker
  import register_map::*;
#(
  bit DECRYPT = 0,     // of the trace
  int LATENCY = 1,     // the engine's
  int TURNAROUND = 0
) (
  input logic [0:3][31:0] key, block, result,

  input logic pclk, presetn, psel, penable, pwrite,
  input logic [7:0] paddr,
  input logic [31:0] pwdata,
  input logic [3:0] pstrb,
  input logic pready, pslverr,
  input logic [31:0] prdata
);
  localparam int WIPE = 2, KEY_STORING = 1;

  // ---- Which accesses are allowed
  logic [7:0] open;  // the port that must move the next word, unless idle
  logic idle;
  logic [1:0] word;  // of the four
  logic cbc, decrypt, has_key, has_iv;

  wire owed = !idle && open == DATA_OUT;
  wire in_turn = idle ? paddr != DATA_OUT : paddr == open;
  logic allowed;
  always_comb
    case (paddr)
      ID, CAPS, STATUS: allowed = !pwrite;
      CTRL: allowed = !pwrite || idle && pwdata[2:0] <= 1 && pwdata[9:8] == 0;
      COMMAND: allowed = pwrite;
      KEY, IV: allowed = pwrite && in_turn;
      DATA_IN: allowed = pwrite && in_turn && has_key && (has_iv || !cbc);
      DATA_OUT: allowed = !pwrite && in_turn;
      default: allowed = 0;
    endcase

  wire accessing = presetn && psel && penable, granted = allowed && (!pwrite || pstrb == '1);
  wire acts = accessing && pready && granted;
  wire key_in = acts && paddr == KEY, iv_in = acts && paddr == IV;
  wire data_in = acts && paddr == DATA_IN, data_out = acts && paddr == DATA_OUT;
  wire clear = !presetn || acts && paddr == COMMAND && pwdata[0];
  wire first = word == 0, last = word == 3;

  always_ff @(posedge pclk) begin
    if (!presetn) {cbc, decrypt} <= '0;
    else if (acts && pwrite && paddr == CTRL) {cbc, decrypt} <= {pwdata[0], pwdata[4]};

    if (clear) {idle, word, has_key, has_iv} <= {1'b1, 4'b0};
    else if (key_in || iv_in || data_in || data_out) begin
      word <= word + 1;
      idle <= last && !data_in;
      open <= last ? DATA_OUT : paddr;
      if (key_in) has_key <= last;
      if (iv_in) has_iv <= last;
    end
  end

  // ---- How long they wait
  logic [7:0] busy;      // cycles until the engine moves a word again
  logic last_direction;  // of the last block under this key
  always_ff @(posedge pclk) begin
    if (clear) busy <= WIPE;
    else if (key_in && last) busy <= KEY_STORING;
    else if (data_in && first && decrypt != last_direction) busy <= TURNAROUND;
    else if (data_in && last) busy <= LATENCY - 1;
    else if (busy != 0) busy <= busy - 1;

    if (clear || key_in) last_direction <= 0;
    else if (data_in) last_direction <= decrypt;
  end

  // ---- SP 800-38A, sections 6.1 and 6.2: C[j] = CIPH(P[j] ^ C[j-1]) and P[j] = CIPH^-1(C[j]) ^ C[j-1]
  logic [0:3][31:0] previous;    // C[j-1], which is the IV for the first block; C[j] replaces it as the result is read
  logic [0:3][31:0] written;     // the block as DATA_IN took it
  logic key_match, block_match;  // the words so far are the trace's

  wire [31:0] cipher_input = pwdata ^ (cbc && !decrypt ? previous[word] : 0);
  wire [31:0] expected = result[word] ^ (cbc && decrypt ? previous[word] : 0);

  always_ff @(posedge pclk) begin
    if (iv_in) previous[word] <= pwdata;
    if (data_in) written[word] <= pwdata;
    if (data_out && cbc) previous[word] <= decrypt ? written[word] : prdata;

    if (clear) {key_match, block_match} <= '0;
    else if (key_in) key_match <= (first || key_match) && pwdata == key[word];
    else if (data_in) block_match <= (first ? key_match && decrypt == DECRYPT : block_match) && cipher_input == block[word];
    else if (data_out && last) block_match <= 0;
  end

  logic [31:0] shown;
  always_comb
    case (paddr)
      ID: shown = 32'hae50_0100;
      CAPS: shown = 32'h0000_1103;
      CTRL: shown = {decrypt, 3'b0, cbc};
      default: shown = {owed && busy == 0, has_iv, has_key, idle};
    endcase

  // ---- The properties
  wire waits = granted && paddr inside {KEY, DATA_IN, DATA_OUT} && busy != 0;
  claim function_is_sp800_38a (data_out && block_match -> prdata == expected);
  claim order_refuses_exactly (accessing && pready -> pslverr == !granted);
  claim progress_waits_exactly (accessing -> pready == !waits);
  claim quiet_registers (acts && !pwrite && !data_out -> prdata == shown);

  // Facts about the checker's own registers, for the induction.
  claim ports_are_tracked (idle ? first : open == DATA_OUT || open inside {KEY, IV, DATA_IN} && !first);
  claim open_value_is_unusable (!idle -> (open == KEY ? !has_key : open == IV ? !has_iv : has_key && (has_iv || !cbc)));
  claim matches_are_open ((key_match -> has_key || !idle && open == KEY)
                          && (block_match -> !idle && open inside {DATA_IN, DATA_OUT} && key_match && decrypt == DECRYPT));
endmodule
