// An AHB-Lite subordinate that makes one APB transfer of each of its own. Two of AHB's rules are assumed.
module ahb_to_apb_checker (
    input logic pclk, presetn,
    input logic hsel, hwrite, hnonsec, hready, hreadyout, hresp,
    input logic [7:0] haddr,
    input logic [1:0] htrans,
    input logic [2:0] hsize,
    input logic [3:0] hprot,
    input logic [31:0] hwdata, hrdata,

    input logic psel, penable, pwrite, pready, pslverr,
    input logic [7:0] paddr,
    input logic [31:0] pwdata, prdata,
    input logic [3:0] pstrb,
    input logic [2:0] pprot
);
  localparam logic [1:0] NONSEQ = 2, SEQ = 3;

  wire setup, waits, done, accessing;
  wire [47:0] request;
  apb_requester_checker apb (.*);

  logic ours;  // this is the data phase of a transfer to the bridge
  logic first;  // and its first cycle
  logic erring;  // the last cycle was the first of an error
  logic [1:0] spent;  // the cycles of the data phase so far, not counting APB's wait states

  // From the address phase.
  logic write;
  logic [7:0] address;
  logic [2:0] size, protection;

  wire legal = size <= 2 && address % (8'd1 << size) == 0;
  logic [3:0] lanes;
  always_comb for (int lane = 0; lane < 4; lane++) lanes[lane] = 2'(lane) >> size == address[1:0] >> size;

  wire [47:0] wanted = apb_requests::request_for(write, address[7:2], lanes, protection, hwdata);
  logic [31:0] earlier_data;

  always_ff @(posedge pclk) begin
    if (hready) begin
      ours <= hsel && (htrans == NONSEQ || htrans == SEQ);
      {write, address, size} <= {hwrite, haddr, hsize};
      // Instruction, non-secure, privileged.
      protection <= {!hprot[0], hnonsec, hprot[1]};
    end
    if (!presetn) ours <= 0;
    first <= hready;
    erring <= presetn && hresp && !hreadyout;
    spent <= presetn && ours && !hready ? spent + 2'(!waits) : '0;
    earlier_data <= wanted[31:0];
  end

  // The bus's ready is that of the data phase's subordinate, and the lanes being written hold still.
  always_comb
    if (presetn && ours) begin
      assume (hready == hreadyout);
      if (!first) assume (wanted[31:0] == earlier_data);
    end

  claim ahb_is_ready_unless_addressed (!ours -> hreadyout && !hresp && !psel);
  claim ahb_transfer_starts_once (setup == (ours && first && legal));
  claim ahb_request_is_passed_on (psel -> request == wanted);
  claim ahb_okay_ends_its_transfer (ours -> (hreadyout && !hresp) == (done && !pslverr));
  claim ahb_error_is_passed_back ((hresp && !hreadyout) == (done && pslverr || ours && first && !legal));
  claim ahb_error_takes_two_cycles ((hresp && hreadyout) == erring);
  claim ahb_data_is_passed_back (hrdata == prdata);
  // The setup phase, and the first cycle of an error.
  claim ahb_answer_is_prompt (spent <= 2);
endmodule
