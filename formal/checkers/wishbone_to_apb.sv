// A Wishbone B4 classic slave that makes one APB transfer of each of its own. Nothing is assumed of the
// master: it may drop its strobe, or change its request, before the answer.
module wishbone_to_apb_checker (
    input logic pclk, presetn,
    input logic wb_cyc_i, wb_stb_i, wb_we_i, wb_ack_o, wb_err_o,
    input logic [5:0] wb_adr_i,
    input logic [3:0] wb_sel_i,
    input logic [2:0] wb_tga_i,
    input logic [31:0] wb_dat_i, wb_dat_o,

    input logic psel, penable, pwrite, pready, pslverr,
    input logic [7:0] paddr,
    input logic [31:0] pwdata, prdata,
    input logic [3:0] pstrb,
    input logic [2:0] pprot
);
  wire setup, waits, done, accessing;
  wire [47:0] request;
  apb_requester_checker apb (.*);

  wire asking = wb_cyc_i && wb_stb_i, answered = wb_ack_o || wb_err_o;
  wire pending = presetn && asking && !answered;
  logic sent;  // the transfer that the master waits for has had its setup phase
  logic [1:0] spent;  // the cycles that it has waited, not counting APB's wait states

  always_ff @(posedge pclk) begin
    sent <= pending && (sent || setup);
    spent <= pending ? spent + 2'(!waits) : '0;
  end

  claim wishbone_answers_only_a_strobe (answered -> asking);
  claim wishbone_gives_one_answer (!(wb_ack_o && wb_err_o));
  // APB is busy with another transfer only if the master has abandoned that one.
  claim wishbone_transfer_starts_once (setup == (asking && !sent && !accessing));
  claim wishbone_request_is_passed_on (
      setup -> request == apb_requests::request_for(wb_we_i, wb_adr_i, wb_sel_i, wb_tga_i, wb_dat_i));
  claim wishbone_answer_ends_its_transfer (answered == (asking && sent && done));
  claim wishbone_error_is_passed_back (answered -> wb_err_o == pslverr);
  claim wishbone_data_is_passed_back (wb_dat_o == prdata);
  // Its own setup phase, and the last cycle of an abandoned transfer.
  claim wishbone_answer_is_prompt (spent <= 2);
endmodule
