// A 256x16 ROM with two synchronous read ports, in the form that FPGA tools map to one block RAM.
// Word i is CONTENTS[16*i +: 16]. bsc cannot express a second port on one table, so this is written
// by hand; Rom.bsv imports it and computes its contents.
// It has no delays, so it needs no timescale and sets none.
// verilator lint_off TIMESCALEMOD
module bluedael_aes_unrolled_enc_ram_dual_port_rom #(
  parameter [4095:0] CONTENTS = 0
) (
  input clk,
  input en,
  input [15:0] addresses,
  output reg [31:0] words
);
  (* rom_style = "block" *) reg [15:0] memory[0:255];

  integer i;
  initial for (i = 0; i < 256; i = i + 1) memory[i] = CONTENTS[16*i+:16];

  always @(posedge clk) if (en) words[15:0] <= memory[addresses[7:0]];
  always @(posedge clk) if (en) words[31:16] <= memory[addresses[15:8]];
endmodule
// verilator lint_on TIMESCALEMOD
