// A ROM of 256 words with two synchronous read ports, in the form that FPGA tools map to one block
// RAM. Word i is CONTENTS[WIDTH*i +: WIDTH]. bsc cannot express a second port on one table, so this
// is written by hand; Rom.bsv imports it and computes its contents.
module dual_port_rom #(
  parameter WIDTH = 8,
  parameter [256*WIDTH-1:0] CONTENTS = 0
) (
  input clk,
  input en,
  input [15:0] addresses,
  output reg [2*WIDTH-1:0] words
);
  (* rom_style = "block" *) reg [WIDTH-1:0] rom[0:255];

  integer i;
  initial for (i = 0; i < 256; i = i + 1) rom[i] = CONTENTS[WIDTH*i+:WIDTH];

  always @(posedge clk) if (en) words[WIDTH-1:0] <= rom[addresses[7:0]];
  always @(posedge clk) if (en) words[2*WIDTH-1:WIDTH] <= rom[addresses[15:8]];
endmodule
