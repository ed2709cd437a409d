// Written by regs/generate.py from regs/bluedael.rdl. Do not edit.
package register_map;
  localparam logic [7:0] ID = 8'h00;
  localparam logic [7:0] CAPS = 8'h04;
  localparam logic [7:0] CTRL = 8'h08;
  localparam logic [7:0] STATUS = 8'h0c;
  localparam logic [7:0] COMMAND = 8'h10;
  localparam logic [7:0] KEY = 8'h14;
  localparam logic [7:0] IV = 8'h18;
  localparam logic [7:0] DATA_IN = 8'h1c;
  localparam logic [7:0] DATA_OUT = 8'h20;
  localparam logic [7:0] IRQ_ENABLE = 8'h24;
  localparam logic [7:0] IRQ_STATUS = 8'h28;
  localparam logic [7:0] IV_OUT = 8'h30;
  localparam logic [7:0] IV_OUT_0 = 8'h30;
  localparam logic [7:0] IV_OUT_1 = 8'h34;
  localparam logic [7:0] IV_OUT_2 = 8'h38;
  localparam logic [7:0] IV_OUT_3 = 8'h3c;
endpackage
