// When the Rijndael processor wipes its secrets. secrecy/copies.sv explains the names.
module kuo_secrets #(bit BY_RESET = 0);
  localparam logic [3:0] RESET_INSTRUCTION = 4'b0000;
  wire wipe = a.engine.zeroize && a.opcode == RESET_INSTRUCTION;

  // A word that has been acknowledged stays on the pins until its handshake ends, or rst_n ends it.
  logic outputs_word_is_held = !BY_RESET;
  always_ff @(posedge top.clk) if (top.live && !a.out_ack) outputs_word_is_held <= 0;
endmodule
