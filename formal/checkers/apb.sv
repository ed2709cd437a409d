// The rules of APB4 at a completer's pins. The requester's are assumed and the completer's asserted.
// Nothing is checked while presetn is low, and the first cycle must be one of reset.
module apb_checker #(
    parameter int ADDRESS_WIDTH = 8,
    parameter int MAX_WAIT = 0  // wait states in one transfer
) (
    input logic pclk,
    input logic presetn,
    input logic psel,
    input logic penable,
    input logic pwrite,
    input logic [ADDRESS_WIDTH-1:0] paddr,
    input logic [31:0] pwdata,
    input logic [3:0] pstrb,
    input logic [2:0] pprot,
    input logic pready,
    input logic [31:0] prdata,
    input logic pslverr,

    output logic done,  // a transfer ends on this edge
    output logic [15:0] waited  // wait states of this transfer so far
);
  logic accessing;  // the last cycle was a setup phase or a wait state
  logic held_write;
  logic [ADDRESS_WIDTH-1:0] held_address;
  logic [31:0] held_data;
  logic [3:0] held_strobes;
  logic [2:0] held_protection;

  assign done = presetn && psel && penable && pready;

  always_ff @(posedge pclk) begin
    accessing <= presetn && psel && !done;
    waited <= presetn && psel && penable && !pready ? waited + 1'b1 : '0;
    {held_write, held_address, held_data, held_strobes, held_protection} <= {pwrite, paddr, pwdata, pstrb, pprot};
  end

  // penable is free while psel is low: it is shared with the other completers.
  always_comb
    if (presetn) begin
      if (accessing) begin
        assume (psel && penable);
        assume ({pwrite, paddr, pstrb, pprot} == {held_write, held_address, held_strobes, held_protection});
        if (pwrite) assume (pwdata == held_data);
      end else if (psel) assume (!penable);

      apb_transfer_ends : assert (waited <= 16'(MAX_WAIT));
      apb_waits_only_in_transfer : assert (accessing || waited == 0);
      apb_error_only_at_end : assert (done || !pslverr);
      apb_quiet_data : assert (done && !pwrite && !pslverr || prdata == 0);
    end
endmodule
