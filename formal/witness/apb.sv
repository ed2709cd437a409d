// An APB requester that makes the accesses of register_program.
module apb_run #(int KEY_WORDS = 8) (
  input logic [0:KEY_WORDS-1][31:0] key,
  input logic decrypt,
  input logic [127:0] block,
  output logic presetn, psel, penable, pwrite,
  output logic [7:0] paddr,
  output logic [31:0] pwdata,
  output logic [3:0] pstrb,
  output logic [2:0] pprot
);
  wire ends;
  register_program #(KEY_WORDS) accesses (ends, key, decrypt, block, pwrite, paddr, pwdata);
  apb_requester requester (.*);
endmodule
