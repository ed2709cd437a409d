// What is secret on a GCM stream. secrecy/copies.sv explains the names, and axi.sv what AXI makes a wipe wait for.
module gcm_stream_secrets #(bit BY_RESET = 0);
  wire wipe = a.zeroize;

  logic old_beat = !BY_RESET;
  always_ff @(posedge top.clk) if (!a.m_axis_tvalid || a.m_axis_tready) old_beat <= 0;
  wire out_offered_is_held = old_beat;

  localparam logic [147:0] out_offered_public_bits = 148'({19{1'b1}}), out_spare_public_bits = out_offered_public_bits;
endmodule
