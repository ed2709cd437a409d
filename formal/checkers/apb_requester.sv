// The rules of APB4 at a requester's pins, all asserted. They include all that checkers/apb.sv assumes.
// Nothing is assumed of the completer, which may wait for ever.
module apb_requester_checker (
    input logic pclk, presetn, psel, penable, pwrite, pready,
    input logic [7:0] paddr,
    input logic [31:0] pwdata,
    input logic [3:0] pstrb,
    input logic [2:0] pprot,

    output logic setup,  // a transfer begins in this cycle
    output logic waits,  // this is a wait state
    output logic done,  // a transfer ends in this cycle
    output logic accessing,  // the last cycle was a setup phase or a wait state
    output logic [47:0] request  // what must not change during a transfer
);
  logic [47:0] earlier;

  assign request = {pwrite, paddr, pstrb, pprot, pwdata};
  assign {setup, waits, done} = {psel && !penable, psel && penable && !pready, psel && penable && pready};

  always_ff @(posedge pclk) begin
    accessing <= presetn && psel && !done;
    earlier <= request;
  end

  claim apb_access_follows_setup (penable == accessing && (accessing -> psel));
  claim apb_request_is_steady (presetn && accessing -> request == earlier);
  claim apb_read_has_no_strobes (!pwrite -> pstrb == 0);
  claim apb_is_quiet_between_transfers (!psel -> request == 0);
endmodule

package apb_requests;
  // The `request` for an access to some lanes of a word. Lanes that are not written are zero.
  function automatic logic [47:0] request_for(
      logic write, logic [7:2] address, logic [3:0] lanes, logic [2:0] protection, logic [31:0] data);
    logic [3:0] strobes = write ? lanes : '0;
    for (int lane = 0; lane < 4; lane++) if (!strobes[lane]) data[8*lane+:8] = '0;
    return {write, address, 2'b00, strobes, protection, data};
  endfunction
endpackage
