// The rules of AXI4-Lite at the pins of a subordinate that takes a write's address and data together
// and has one response of each kind outstanding. The manager's rules are assumed.
module axi_lite_checker #(
  int ADDRESS_WIDTH = 8,
  int MAX_WAIT = 0  // cycles in which a request could be served and none is
) (
  input logic aclk, aresetn,
  input logic awvalid, awready, wvalid, wready, bvalid, bready, arvalid, arready, rvalid, rready,
  input logic [ADDRESS_WIDTH-1:0] awaddr, araddr,
  input logic [2:0] awprot, arprot,
  input logic [31:0] wdata, rdata,
  input logic [3:0] wstrb,
  input logic [1:0] bresp, rresp,

  output logic writes, reads,  // a request is taken on this edge,
  input logic error,           // and is to get SLVERR,
  input logic [31:0] data      // or this data
);
  logic data_moves, write_answered, read_answered;
  axi_channel #(ADDRESS_WIDTH + 3, 1) aw (aclk, aresetn, awvalid, awready, {awaddr, awprot}, writes);
  axi_channel #(36, 1) w (aclk, aresetn, wvalid, wready, {wdata, wstrb}, data_moves);
  axi_channel #(2) b (aclk, aresetn, bvalid, bready, bresp, write_answered);
  axi_channel #(ADDRESS_WIDTH + 3, 1) ar (aclk, aresetn, arvalid, arready, {araddr, arprot}, reads);
  axi_channel #(34) r (aclk, aresetn, rvalid, rready, {rresp, rdata}, read_answered);

  logic write_owed, write_error, read_owed, read_error;
  logic [31:0] read_data;
  logic [15:0] waited;
  logic write_passed, read_passed;  // it could have been served when one of the other kind was

  wire may_write = awvalid && wvalid && !bvalid, may_read = arvalid && !rvalid;

  always_ff @(posedge aclk)
    if (!aresetn) {write_owed, read_owed, waited, write_passed, read_passed} <= '0;
    else begin
      if (write_answered) write_owed <= 0;
      if (read_answered) read_owed <= 0;
      if (writes) {write_owed, write_error} <= {1'b1, error};
      if (reads) {read_owed, read_error, read_data} <= {1'b1, error, data};
      waited <= (may_write || may_read) && !writes && !reads ? waited + 1'b1 : '0;
      write_passed <= may_write && !writes && (write_passed || reads);
      read_passed <= may_read && !reads && (read_passed || writes);
    end

  claim one_request_at_a_time (writes == data_moves && !(writes && (reads || write_owed)) && !(reads && read_owed));
  claim write_is_answered (bvalid == write_owed && (bvalid -> bresp == {write_error, 1'b0}));
  claim read_is_answered (rvalid == read_owed && (rvalid -> {rresp, rdata} == {read_error, 1'b0, read_data}));
  claim progress_request_is_taken (waited <= MAX_WAIT);
  claim progress_is_fair (!(write_passed && reads) && !(read_passed && writes));
endmodule
