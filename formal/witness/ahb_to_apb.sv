// Random transfers, some illegal and some to other subordinates, and what each property of
// checkers/ahb_to_apb.sv speaks of.
module ahb_to_apb_run (
  output logic presetn, hsel, hwrite, hnonsec, hready, pready, pslverr,
  output logic [7:0] haddr,
  output logic [1:0] htrans,
  output logic [2:0] hsize,
  output logic [3:0] hprot,
  output logic [31:0] prdata, hwdata = 0
);
  wire [1:0] choice, size;
  wire other_is_ready;
  wire [31:0] next_data;
  dice #(21, 0, 3) command ({choice, size, other_is_ready, htrans, hwrite, hnonsec, hprot, haddr});
  dice #(32, 0, 4) data (next_data);
  assign {presetn, hsel, hsize} = {top.live, |choice, 3'(size)};
  assign hready = bench.pins.ours ? dut.hreadyout : other_is_ready;
  always_ff @(posedge top.clk) if (hready) hwdata <= next_data;
  apb_random_completer completer (.*);

  witness ahb_is_ready_unless_addressed (!bench.pins.ours && !hready && hsel && htrans[1]);
  witness ahb_transfer_starts_once (bench.pins.done && hready && hsel && htrans[1]);
  witness ahb_request_is_passed_on (bench.pins.waits && dut.pwdata != 0 && dut.pstrb != '1);
  witness ahb_okay_ends_its_transfer (bench.pins.done && !pslverr);
  witness ahb_error_is_passed_back (bench.pins.done && pslverr);
  witness ahb_error_takes_two_cycles (bench.pins.erring && !bench.pins.legal);
  witness ahb_data_is_passed_back (bench.pins.done && !dut.pwrite && dut.hrdata != 0);
  witness ahb_answer_is_prompt (bench.pins.spent == 2);
endmodule
