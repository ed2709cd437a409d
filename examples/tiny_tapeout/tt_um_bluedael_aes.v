// aes128_byte on Tiny Tapeout's pins. A beat of the core has two bytes and there are pins for one, so the
// host sends each byte of the key just before the same byte of the block.
module tt_um_bluedael_aes (
  input  wire [7:0] ui_in,    // a byte of the key or of the block
  output wire [7:0] uo_out,   // a byte of the result
  input  wire [7:0] uio_in,
  output wire [7:0] uio_out,
  output wire [7:0] uio_oe,
  input  wire       ena,
  input  wire       clk,
  input  wire       rst_n
);
  wire in_valid = uio_in[0], is_key = uio_in[1], decrypt = uio_in[2], out_ready = uio_in[3];
  wire core_ready, out_valid;
  wire in_ready = is_key || core_ready;
  assign uio_out = {2'b00, out_valid, in_ready, 4'b0000};
  assign uio_oe = 8'b0011_0000;

  reg [7:0] key;
  always @(posedge clk) if (in_valid && is_key) key <= ui_in;

  bluedael_aes128_byte aes (
    .clk(clk), .rst_n(rst_n),
    .in_valid(in_valid && !is_key), .in_ready(core_ready), .in_data(ui_in), .in_key(key), .in_decrypt(decrypt),
    .out_valid(out_valid), .out_ready(out_ready), .out_data(uo_out)
  );

  wire unused = &{ena, uio_in[7:4]};
endmodule
