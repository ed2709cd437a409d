// What a simulated run has in place of a value that the solver would pick. A block is always picked,
// and a constant starts with the digit 2, which gives an engine model's key a legal length.
module drawn_at_random #(int WIDTH = 1, bit CONSTANT = 0) (output logic [WIDTH-1:0] value);
  wire [WIDTH+3:0] drawn;
  dice #(WIDTH + 4, CONSTANT) draw (drawn);
  assign value = CONSTANT ? WIDTH'({4'h2, drawn} >> 8) : WIDTH == 1 ? '1 : WIDTH'(drawn);
endmodule
